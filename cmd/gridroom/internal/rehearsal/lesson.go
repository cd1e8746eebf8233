package rehearsal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"gridroom/hub/client"
)

const (
	// movePause is about as fast as a person presses keys.
	movePause = 200 * time.Millisecond
	// stepLimit bounds each thing that the whole class does.
	stepLimit = time.Minute
	// maxDialling keeps a crowd from overflowing a listener's queue.
	maxDialling = 200
)

// lesson is one rehearsal in its room.
type lesson struct {
	plan     Plan
	server   client.Server
	room     client.Room
	teacher  *client.Conn
	students []*student
	report   Report
}

// student belongs to one goroutine at a time.
type student struct {
	*client.Conn
	joinTime time.Duration
	arrivals []moment
	vote     string
	voteTime time.Duration
}

// moment is when a change was sent, or arrived.
type moment struct {
	seq int64
	at  time.Time
}

func (l *lesson) teach(ctx context.Context) (_ *Report, err error) {
	l.report.viewers = l.plan.Viewers
	if l.teacher, err = l.server.Join(ctx, l.room.Code, client.Identity{Token: l.room.Token}); err != nil {
		if l.plan.Polling {
			return nil, fmt.Errorf("the server made a room, but it cannot be polled: %s", cause(err))
		}
		return nil, fmt.Errorf("the server made a room, but its WebSocket cannot be reached: %s. Browsers would fall back to long polling, which --polling rehearses", cause(err))
	}
	defer l.dismiss()
	for _, step := range []func(context.Context) error{l.join, l.play, l.vote, l.compare} {
		if err := errors.Join(step(ctx), ctx.Err()); err != nil {
			return nil, err
		}
	}
	for _, s := range l.students {
		l.report.reconnects += s.Reconnects()
	}
	return &l.report, nil
}

func (l *lesson) dismiss() {
	for _, s := range l.students {
		s.Close()
	}
	l.teacher.Close()
}

// everyone has all the students do something at once, and returns how many managed.
func (l *lesson) everyone(ctx context.Context, doing string, do func(context.Context, *student) error) (managed int) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	bar := l.plan.startBar(doing, len(l.students))
	defer bar.finish()
	failures := make([]error, len(l.students))
	var class sync.WaitGroup
	for i, s := range l.students {
		class.Go(func() {
			if failures[i] = do(ctx, s); failures[i] == nil {
				bar.advance()
			}
		})
	}
	class.Wait()
	for _, failure := range failures {
		if failure == nil {
			managed++
		} else {
			l.report.noteFailure(doing, failure)
		}
	}
	return managed
}

// ask makes one of the teacher's requests.
func (l *lesson) ask(ctx context.Context, kind string, fields map[string]any) (seq int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	for {
		seq, err = l.teacher.Request(ctx, kind, fields)
		if err == nil {
			return seq, nil
		}
		if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != "rate_limited" {
			return 0, fmt.Errorf("the teacher's %s failed: %s", kind, cause(err))
		}
		time.Sleep(movePause)
	}
}

func (l *lesson) join(ctx context.Context) error {
	for range l.plan.Viewers {
		l.students = append(l.students, &student{})
	}
	dialling, began := make(chan struct{}, maxDialling), time.Now()
	l.report.joined = l.everyone(ctx, "Joining", func(ctx context.Context, s *student) (err error) {
		dialling <- struct{}{}
		defer func() { <-dialling }()
		s.Conn, err = l.server.Join(ctx, l.room.Code, client.Identity{})
		s.joinTime = time.Since(began)
		return err
	})
	l.students = slices.DeleteFunc(l.students, func(s *student) bool { return s.Conn == nil })
	for _, s := range l.students {
		l.report.joinTimes = append(l.report.joinTimes, s.joinTime)
	}
	return nil
}

// play times each move from the teacher's key to each student's screen.
func (l *lesson) play(ctx context.Context) error {
	var class sync.WaitGroup
	watching, stop := context.WithCancel(ctx)
	for _, s := range l.students {
		class.Go(func() { s.watch(watching) })
	}
	moves, err := l.pace(ctx)
	if err == nil {
		l.everyone(ctx, "Watching", func(ctx context.Context, s *student) error {
			_, err := s.WaitSeq(ctx, moves[len(moves)-1].seq)
			return err
		})
	}
	stop()
	class.Wait()
	l.report.moves = len(moves)
	for _, s := range l.students {
		l.report.moveTimes = append(l.report.moveTimes, delays(moves, s.arrivals)...)
	}
	return err
}

// pace steps right and left until the plan's time is up.
func (l *lesson) pace(ctx context.Context) (moves []moment, err error) {
	total, began := int(l.plan.Duration/movePause), time.Now()
	bar := l.plan.startBar("Playing", total)
	defer bar.finish()
	tick := time.NewTicker(movePause)
	defer tick.Stop()
	for {
		move := moment{at: time.Now()}
		if move.seq, err = l.ask(ctx, "command", map[string]any{"text": []string{"d", "a"}[len(moves)%2]}); err != nil {
			return nil, err
		}
		moves = append(moves, move)
		bar.advance()
		if len(moves) == total || time.Since(began) > l.plan.Duration {
			return moves, nil
		}
		<-tick.C
	}
}

// watch notes when each change arrives, until ctx or the connection ends.
func (s *student) watch(ctx context.Context) {
	next := int64(1)
	look := func() error {
		seq, err := s.WaitSeq(ctx, next)
		if err == nil {
			s.arrivals, next = append(s.arrivals, moment{seq, time.Now()}), seq+1
		}
		return err
	}
	for err := look(); err == nil; {
		err = look()
	}
	_ = look() // The last change may have come just as ctx ended.
}

// delays gives each move that arrived its own delay, even if several came as one.
func delays(moves, arrivals []moment) (times []time.Duration) {
	for _, arrival := range arrivals {
		for ; len(moves) > 0 && moves[0].seq <= arrival.seq; moves = moves[1:] {
			times = append(times, arrival.at.Sub(moves[0].at))
		}
	}
	return times
}

func (l *lesson) vote(ctx context.Context) error {
	poll, err := l.ask(ctx, "poll_open", map[string]any{"kind": "move"})
	if err != nil {
		return err
	}
	for i, s := range l.students {
		s.vote = []string{"w", "w", "a", "s", "d"}[i%5]
	}
	l.report.voted = l.everyone(ctx, "Voting", func(ctx context.Context, s *student) error {
		began := time.Now()
		if _, err := s.Request(ctx, "vote", map[string]any{"choice": s.vote, "poll": poll}); err != nil {
			s.vote = ""
			return err
		}
		s.voteTime = time.Since(began)
		return nil
	})
	if _, err := l.ask(ctx, "poll_close", nil); err != nil {
		return err
	}
	state, err := l.teacher.State()
	if err != nil || state.Poll == nil {
		return errors.Join(errors.New("the poll's result did not arrive"), err)
	}
	cast := map[string]int{}
	for _, s := range l.students {
		if s.vote != "" {
			cast[s.vote]++
			l.report.voteTimes = append(l.report.voteTimes, s.voteTime)
		}
	}
	for choice, votes := range cast {
		l.report.counted += min(votes, state.Poll.Tally[choice])
	}
	return nil
}

var errDiffers = errors.New("the state differs from the server's")

// compare holds each student's state, built up from patches, against the server's own.
func (l *lesson) compare(ctx context.Context) error {
	reading, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	final, err := l.server.ReadRoom(reading, l.room.Code, "")
	if err != nil {
		return fmt.Errorf("the room cannot be read: %s", cause(err))
	}
	l.report.agreed = l.everyone(ctx, "Comparing", func(ctx context.Context, s *student) error {
		state, err := s.Wait(ctx, func(state client.State) bool { return state.Seq >= final.Seq })
		if err == nil && !bytes.Equal(state.JSON, final.JSON) {
			return errDiffers
		}
		return err
	})
	return nil
}
