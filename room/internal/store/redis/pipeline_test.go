package redis

import (
	"testing"

	"gridroom/room/internal/store"
	"gridroom/room/internal/store/storetest"
	"gridroom/room/testkit/redistest"
)

// Each call of a shared pipeline meets its own fate: another master, a script that
// Redis has forgotten, or a room that is damaged.
func TestCallsThatShareAPipelineGetTheirOwnAnswers(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	s := open(t, cluster)
	var rooms []*storetest.Room
	for range 24 {
		rooms = append(rooms, storetest.NewRoom(t, s))
	}
	cluster.Owner(rooms[0].Code).Do("del", keyOf(rooms[0], "log"))
	for range 5 {
		cluster.Servers()[0].Do("script", "flush")
		writes, answers := make([]store.Write, len(rooms)), make([]chan error, len(rooms))
		for i, r := range rooms {
			writes[i], answers[i] = r.Next("a move in "+r.Code), make(chan error, 1)
			go func() {
				_, err := s.Commit(t.Context(), r.Code, writes[i])
				answers[i] <- err
			}()
		}
		storetest.Is(t, "the damaged room's commit", <-answers[0], store.ErrCorrupt)
		for i := 1; i < len(rooms); i++ {
			storetest.Must(t, <-answers[i])
			rooms[i].Expect(writes[i])
		}
	}
	for _, r := range rooms[1:] {
		r.Verify(s)
	}
}

func TestANodeThatIsAloneInARoomPublishesNoCommits(t *testing.T) {
	t.Parallel()
	r := storetest.NewRoom(t, open(t, redistest.Start(t)))
	notices := r.Follow(r.Store)
	arrive := func(node string) {
		_, err := r.Store.Sync(t.Context(), r.Code, store.Sync{Node: node, Version: 1, Presence: []byte("here")})
		storetest.Must(t, err)
	}
	arrive("a")
	unheard := r.Next("alone")
	r.Commit(unheard)
	arrive("b")
	storetest.Eventually(t, "word of the second node", func() bool {
		storetest.Equal(t, "a notice of the commit", notices.Take(store.Notice{Node: "a", Entries: unheard.Entries}), false)
		return notices.Take(store.Notice{Node: "b"})
	})
}
