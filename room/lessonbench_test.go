package room_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	"gridroom/room"
	"gridroom/room/protocol"
	"gridroom/room/testkit"
)

// longLesson has 20 steps on one river: every tenth is a challenge, and the rest are questions.
func longLesson() string {
	text, _, _ := strings.Cut(week, "## The bug")
	for step := 2; step <= 20; step++ {
		activity := []string{"predict: c 5", "where: w", "predict: l 3 2 11"}[step%3]
		if step%10 == 0 {
			activity = "challenge: 1 edit, 8 moves"
		}
		text += fmt.Sprintf("## Step %d\nLook closely at the river.\n> A note.\n%s\n", step, activity)
	}
	return text
}

// pupil is a connection that decodes only the little that it needs, so that the server's work is what is timed.
type pupil struct {
	session         *room.Session
	token           string
	answers, groups chan doc
}

func enrol(s *server, code, token string) (*pupil, error) {
	p := &pupil{answers: make(chan doc, 1), groups: make(chan doc, 1)}
	var err error
	if p.session, err = s.Join(code, encode(doc{"type": "hello", "v": 1, "token": token}), p); err == nil {
		p.token = (<-p.answers).text("token")
	}
	return p, err
}

func (p *pupil) Send(messages []*protocol.Message) error {
	for _, message := range messages {
		switch value := message.Value.(type) {
		case room.Welcome, room.Ack, protocol.Refusal:
			p.answers <- decode(message.JSON)
		case room.You:
			if value.Breakout != "" {
				p.groups <- decode(message.JSON)
			}
		}
	}
	return nil
}

func (*pupil) Close(string) {}

// do sends each request in turn.
func (p *pupil) do(requests ...doc) error {
	for _, request := range requests {
		p.session.Handle(encode(patched(request, doc{"id": rand.Text()})))
		if answer := <-p.answers; answer.text("type") != "ack" {
			return fmt.Errorf("%v got %v", request, answer)
		}
	}
	return nil
}

// inGroup makes requests in the room that the pupil is sent to.
func (p *pupil) inGroup(s *server, requests ...doc) error {
	own, err := enrol(s, (<-p.groups).text("breakout"), p.token)
	if err != nil {
		return err
	}
	defer own.session.Leave()
	return own.do(requests...)
}

// work is what student number n does at a step.
func work(step doc, n int) (requests []doc) {
	if choices, asks := step.at("poll.choices").([]any); asks {
		return []doc{{"type": "vote", "choice": choices[n%len(choices)]}}
	}
	for _, text := range crossing {
		requests = append(requests, doc{"type": "command", "text": text})
	}
	return requests
}

var pressNext = doc{"type": "lesson_next"}

func teachClass(b *testing.B, s *server, host *pupil, class []*pupil, steps []doc) {
	for i, step := range steps {
		testkit.Must(b, host.do(pressNext))
		testkit.Together(b, len(class), func(n int) error {
			if step.text("activity") == "challenge" {
				return class[n].inGroup(s, work(step, n)...)
			}
			return class[n].do(work(step, n)...)
		})
		testkit.Must(b, host.do(pressNext))
		if i < len(steps)-1 {
			testkit.Must(b, host.do(pressNext))
		}
	}
}

func setHomework(b *testing.B, s *server, _ *pupil, class []*pupil, steps []doc) {
	testkit.Together(b, len(class), func(n int) error {
		var requests []doc
		for _, step := range steps {
			requests = append(append(requests, pressNext), work(step, n)...)
		}
		if err := class[n].do(doc{"type": "breakout_join"}); err != nil {
			return err
		}
		return class[n].inGroup(s, requests...)
	})
}

// BenchmarkLesson has a class answer every question and solve every challenge, all
// at once and without thinking. The report is then read by a node that is new to the room.
func BenchmarkLesson(b *testing.B) {
	paces := map[string]func(*testing.B, *server, *pupil, []*pupil, []doc){"class": teachClass, "own": setHomework}
	for name, start := range benchStores {
		for pace, teach := range paces {
			for _, students := range []int{40, 400} {
				b.Run(fmt.Sprintf("%s/%s/%d", name, pace, students), func(b *testing.B) {
					s := startServer(b, start(b), room.Config{})
					body := encode(doc{"lesson": longLesson(), "pace": pace})
					steps := s.read(s.PreviewLesson(b.Context(), body)).list("steps")
					var code, token string
					for b.Loop() {
						var err error
						code, token, err = s.Create(b.Context(), body, "")
						testkit.Must(b, err)
						people := make([]*pupil, 1+students)
						testkit.Together(b, len(people), func(n int) (err error) {
							people[n], err = enrol(s, code, map[int]string{0: token}[n])
							return err
						})
						teach(b, s, people[0], people[1:], steps)
						for _, person := range people {
							person.session.Leave()
						}
					}
					measureReport(b, s, code, token, students)
				})
			}
		}
	}
}

func measureReport(b *testing.B, s *server, code, token string, students int) {
	node := room.NewNode(s.store, room.Config{Games: allGames})
	defer node.Close()
	began := time.Now()
	data, err := node.Report(b.Context(), code, token, "")
	b.ReportMetric(time.Since(began).Seconds()*1000, "report-ms")
	report := s.read(data, err)
	expect(b, "the questions", len(report.list("questions")), 18)
	for _, question := range report.list("questions") {
		votes := 0
		for choice := range question.object("tally") {
			votes += question.object("tally").number(choice)
		}
		expect(b, "a question's answers", votes, students)
	}
	challenges := report.list("challenges")
	expect(b, "those who solved the challenges", []any{challenges[0]["solved"], challenges[1]["solved"]}, []int{students, students})
	rooms, err := s.store.List(b.Context())
	testkit.Must(b, err)
	b.ReportMetric(float64(rooms[0].Bytes)/1e6, "stored-MB")
}
