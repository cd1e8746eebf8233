package room_test

import (
	"fmt"
	"testing"

	"gridroom/room"
	"gridroom/room/protocol"
	"gridroom/room/testkit/redistest"
)

var benchStores = map[string]func(*testing.B) room.StoreConfig{
	"embedded": func(b *testing.B) room.StoreConfig { return room.StoreConfig{Dir: b.TempDir()} },
	"Redis":    func(b *testing.B) room.StoreConfig { return room.StoreConfig{RedisURL: redistest.Start(b).URL()} },
}

// pacer is a host who walks to and fro on an empty survival map.
type pacer struct {
	session     *room.Session
	code, token string
	steps       int
}

func newPacer(b *testing.B, s *server, side int) *pacer {
	setup := doc{"game": "survival", "options": doc{"height": side, "width": side, "seed": 1}}
	host := s.create(setup)
	host.post("command", "text", "erase 0 0")()
	host.leave()
	session, err := s.Join(host.code, encode(doc{"type": "hello", "v": 1, "token": host.token()}), mute{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(session.Leave)
	return &pacer{session: session, code: host.code, token: host.token()}
}

// walk returns once its steps are stored.
func (p *pacer) walk(b *testing.B, s *server, steps int) {
	for range steps {
		p.session.Handle(fmt.Appendf(nil, `{"type":"command","id":"%d","text":"%c"}`, p.steps, "ad"[p.steps%2]))
		p.steps++
	}
	for s.read(s.State(p.code, "")).number("state.stats.turns") < p.steps {
		if b.Context().Err() != nil {
			return
		}
	}
}

// BenchmarkLoad times a node's first read of a room.
func BenchmarkLoad(b *testing.B) {
	for name, start := range benchStores {
		for _, changes := range []int{0, 100, 100_000, 100_100} {
			b.Run(fmt.Sprintf("%s/%d changes", name, changes), func(b *testing.B) {
				s := startServer(b, start(b), room.Config{})
				host := newPacer(b, s, 10)
				// A large batch ends in a snapshot, so the last hundred are a tail of their own.
				host.walk(b, s, changes-changes%1000)
				host.walk(b, s, changes%1000)
				for b.Loop() {
					node := room.NewNode(s.store, room.Config{Games: allGames})
					if _, err := node.State(host.code, host.token); err != nil {
						b.Fatal(err)
					}
					b.StopTimer()
					node.Close()
					b.StartTimer()
				}
			})
		}
	}
}

// acks is a connection that signals each ack.
type acks chan struct{}

func (a acks) Send(messages []*protocol.Message) error {
	for _, message := range messages {
		if message.Type == "ack" {
			a <- struct{}{}
		}
	}
	return nil
}

func (acks) Close(string) {}

// BenchmarkMove is one stored move in a room of 30, without the sockets.
func BenchmarkMove(b *testing.B) {
	for name, start := range benchStores {
		b.Run(name, func(b *testing.B) {
			s := startServer(b, start(b), room.Config{})
			host := s.create(doc{"game": "survival", "level": ". P . .\n. . . .\n. . E .\n"})
			host.leave()
			join := func(token string, conn room.Conn) *room.Session {
				session, err := s.Join(host.code, encode(doc{"type": "hello", "v": 1, "token": token}), conn)
				if err != nil {
					b.Fatal(err)
				}
				b.Cleanup(session.Leave)
				return session
			}
			acked := make(acks)
			player := join(host.token(), acked)
			for range 29 {
				join("", mute{})
			}
			b.ReportAllocs()
			var request []byte
			for step := 0; b.Loop(); step++ {
				request = fmt.Appendf(request[:0], `{"type":"command","id":"%d","text":"%c"}`, step, "ad"[step%2])
				player.Handle(request)
				<-acked
			}
		})
	}
}
