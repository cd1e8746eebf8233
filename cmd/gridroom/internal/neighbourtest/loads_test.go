//go:build linux

package neighbourtest

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// Each load starts the server and gathers its class, unmeasured, and returns what
// the class then does. That must end in its result, or in a refusal that names the cause.
var loads = []struct {
	name    string
	prepare func(*scene) (load func())
}{
	{"renames", renames},
	{"outlooks", outlooks},
	{"exports", func(s *scene) func() { return exports(s, rig.Frogger, 10_000, "input") }},
	{"transcripts", func(s *scene) func() { return exports(s, openField(), 100, "transcript") }},
	{"compares", func(s *scene) func() { return compares(s, true) }},
	{"nameless-compares", func(s *scene) func() { return compares(s, false) }},
	{"slow-host", slowHost},
	{"new-maps", func(s *scene) func() { return largeRounds(s, 1, true) }},
	{"three-rounds", func(s *scene) func() { return largeRounds(s, 3, false) }},
	{"runaway-bot", runawayBot},
	{"leaked-sockets", leakedSockets},
}

const slowLink = 50_000

var largeMap = client.RoomSetup{Game: "survival", Options: fields{"height": 200, "width": 200, "seed": 7}}

// openField is 200 by 200, with room to stroll.
func openField() client.RoomSetup {
	ground := strings.Repeat(".", 198)
	level := ".P" + ground + "\n" + strings.Repeat(ground+"..\n", 198) + ground + "E.\n"
	return client.RoomSetup{Game: "survival", Level: level, Settings: fields{"show_secrets": true}}
}

// class is a room, its host and its students.
type class struct {
	*scene
	code     string
	host     *student
	students []*student
}

func (s *scene) create(setup client.RoomSetup) client.Room {
	room, err := s.CreateRoom(s.ctx, setup)
	s.must(err)
	return room
}

func (s *scene) gather(room client.Room, students, hostsLink int) *class {
	c := &class{scene: s, code: room.Code, students: make([]*student, students)}
	var err error
	c.host, err = s.join(room.Code, fields{"token": room.Token}, hostsLink)
	s.must(err)
	testkit.Together(s.b, students, func(i int) (err error) {
		c.students[i], err = s.join(room.Code, nil, 0)
		return err
	})
	return c
}

func (c *class) everyone(do func(i int, st *student) error) {
	testkit.Together(c.b, len(c.students), func(i int) error { return do(i, c.students[i]) })
}

// inGroups has each student follow the breakout to their group's room, do something there and come back.
func (c *class) inGroups(hello fields, do func(i int, inGroup *student) error) {
	c.everyone(func(i int, st *student) error {
		you, err := st.until(func(m message) bool { return m.Breakout != "" })
		if err != nil {
			return err
		}
		inGroup, err := c.join(you.Breakout, fields{"token": st.token, "outlook": hello["outlook"]}, 0)
		if err != nil {
			return err
		}
		defer inGroup.leave()
		return do(i, inGroup)
	})
}

// except lets an expected refusal pass.
func except(code string, err error) error {
	if refusal, is := errors.AsType[*client.Error](err); is && refusal.Code == code {
		return nil
	}
	return err
}

// renames has one student in 40 send a burst, reconnect and repeat.
func renames(s *scene) func() {
	s.serve()
	c := s.gather(s.create(rig.Frogger), s.size/40, 0)
	return func() {
		c.everyone(func(_ int, st *student) (err error) {
			accepted, began := 0, time.Now()
			for ; err == nil && time.Since(began) < shortestWatch; st, err = s.join(c.code, fields{"token": st.token}, 0) {
				for i := 0; i < 60 && err == nil; i++ {
					if err = st.ask("set_name", fields{"name": fmt.Sprint("Name ", i)}); err == nil {
						accepted++
					}
					err = except("rate_limited", err)
				}
				st.leave()
				if err != nil {
					return err
				}
			}
			if allowed := 60 + int(30*time.Since(began).Seconds()); accepted > allowed {
				return fmt.Errorf("%d renames were accepted, where the limit allows %d", accepted, allowed)
			}
			return err
		})
	}
}

// denseRiver takes the solver a good part of a second.
const denseRiver = `o ~ o ~ o ~ o ~ o
L L B B L L L L ~
~ ~ L L B B B ~ ~
~ ~ L B B B L B ~
~ ~ B B L B B ~ ~
~ ~ B B L B B ~ ~
~ ~ B L B L L ~ ~
~ L B L B L L ~ ~
x x x x F x x x x
bug: 1 2 left
bug: 1 3 left
bug: 3 5 left
bug: 4 2 left
bug: 5 2 left
bug: 5 3 left
bug: 6 2 left
turns: 10`

// outlooks has pairs wait for the outlook on one hard river, and then make it their own.
func outlooks(s *scene) func() {
	s.serve()
	c := s.gather(s.create(client.RoomSetup{Game: "frogger", Level: denseRiver}), s.size, 0)
	return func() {
		s.must(c.host.ask("breakout_open", fields{"size": 2}))
		c.inGroups(fields{"outlook": true}, func(i int, st *student) error {
			if _, err := st.until(func(m message) bool { return m.Type == "outlook" }); err != nil {
				return err
			}
			err := st.ask("command", fields{"text": fmt.Sprintf("l %d %d %d", 1+i%7, i/7%9, i/63)})
			time.Sleep(2 * shortestWatch) // The searches for all those boards now queue up.
			return except("refused", err)
		})
	}
}

// exports has everyone take a long game home at once.
func exports(s *scene, setup client.RoomSetup, moves int, format string) func() {
	s.serve("--command-rate", "0")
	room := s.create(setup)
	player := s.gather(room, 0, 0).host
	for played := 0; played < moves; played += 50 {
		for i := range 49 {
			_, err := player.send("command", fields{"text": rig.Stroll(i)})
			s.must(err)
		}
		s.must(player.ask("command", fields{"text": rig.Stroll(49)}))
	}
	s.Kill()
	s.serve()
	c := s.gather(room, s.size, 0)
	return func() {
		c.everyone(func(_ int, st *student) error {
			return download(s.ctx, s.URL, c.code+"/export?format="+format, st.token)
		})
	}
}

// slowHost has everyone play on a board of their own, while the host watches over a slow link.
func slowHost(s *scene) func() {
	s.serve()
	c := s.gather(s.create(rig.Frogger), s.size, slowLink)
	return func() {
		s.must(c.host.ask("breakout_open", fields{"size": 1}))
		c.inGroups(nil, func(i int, st *student) (err error) {
			for move := 0; move < 5 && err == nil; move++ {
				time.Sleep(time.Second/2 + time.Duration(i)*time.Second/time.Duration(s.size))
				err = st.ask("command", fields{"text": rig.Stroll(move)})
			}
			return err
		})
		s.must(c.host.ask("breakout_close", nil))
	}
}

var advisedSize = regexp.MustCompile(`groups of (\d+) or more`)

// largeRounds sends a class off on a 200 by 200 map, in groups as small as the server allows.
func largeRounds(s *scene, rounds int, roll bool) func() {
	s.serve()
	c := s.gather(s.create(largeMap), s.size, 0)
	return func() {
		for range rounds {
			err := c.host.ask("breakout_open", fields{"size": 1})
			if advice := advisedSize.FindStringSubmatch(fmt.Sprint(err)); advice != nil {
				size, _ := strconv.Atoi(advice[1])
				err = c.host.ask("breakout_open", fields{"size": size})
			}
			s.must(err)
			c.inGroups(nil, func(_ int, st *student) error {
				if roll {
					return st.rollAndStep()
				}
				return nil
			})
			time.Sleep(shortestWatch / 2) // For the host's overview.
			s.must(c.host.ask("breakout_close", nil))
		}
	}
}

// rollAndStep does nothing for a student who is not in the group's seat.
func (st *student) rollAndStep() error {
	err := st.ask("restart", fields{"fresh": true})
	if err == nil {
		err = st.ask("command", fields{"text": "s"})
	}
	return except("forbidden", except("refused", err))
}

// comeAndGo has a bot join as someone new, 25 times for each student.
func (c *class) comeAndGo(do func(visit int, bot *student) error) {
	const threads = 8
	testkit.Together(c.b, threads, func(first int) error {
		for visit := first; visit < 25*c.size; visit += threads {
			bot, err := c.join(c.code, nil, 0)
			if err == nil {
				err = do(visit, bot)
			}
			if except("full", err) != nil {
				return err
			}
		}
		return nil
	})
}

// runawayBot lines up, votes and leaves, again and again.
func runawayBot(s *scene) func() {
	s.serve()
	c := s.gather(s.create(rig.Frogger), 1, 0)
	s.must(c.host.ask("poll_open", fields{"kind": "move"}))
	return func() {
		c.comeAndGo(func(_ int, bot *student) error {
			defer bot.leave()
			return errors.Join(bot.ask("take_seat", nil), bot.ask("vote", fields{"choice": "a"}))
		})
		s.must(c.students[0].ask("take_seat", nil))
		s.must(download(s.ctx, s.URL, c.code+"/history?limit=1000&after="+strconv.Itoa(20*s.size), c.host.token))
		s.must(c.host.ask("clear_queue", nil))
	}
}

// leakedSockets has a bot abandon groups and then leak sockets, until the host sends it away.
func leakedSockets(s *scene) func() {
	s.serve()
	c := s.gather(s.create(rig.Frogger), 2, 0)
	latecomer := c.students[1]
	latecomer.leave()
	return func() {
		s.must(c.host.ask("breakout_open", fields{"size": 1}))
		began := time.Now()
		c.comeAndGo(func(visit int, bot *student) error {
			if visit >= 2*s.size {
				return nil
			}
			defer bot.leave()
			return bot.ask("breakout_join", nil)
		})
		s.must(c.host.ask("send_away", fields{"since": began.UnixMilli()}))
		back, err := s.join(c.code, fields{"token": latecomer.token}, 0)
		s.must(err)
		s.must(back.ask("breakout_join", nil))
	}
}
