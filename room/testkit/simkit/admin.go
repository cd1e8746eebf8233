package simkit

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing/synctest"

	"gridroom/room"
	"gridroom/room/internal/door"
	"gridroom/room/internal/store"
	"gridroom/room/testkit"
)

// ErrRefused is the error of a restore that would have overwritten newer work.
var ErrRefused = store.ErrExists

// Admin returns the store as an admin's commands meet it. They take no time, and no node is told of them.
func (s *Store) Admin() *room.Store {
	synctest.Wait()
	admin, _ := door.NewStore(s.current())
	return admin.(*room.Store)
}

// Backup returns what `gridroom backup` would write.
func (s *Store) Backup() []byte {
	var file bytes.Buffer
	_, err := s.Admin().Backup(s.t.Context(), &file)
	testkit.Must(s.t, err)
	return file.Bytes()
}

// Codes lists the stored rooms, groups included.
func (s *Store) Codes() []string {
	synctest.Wait()
	codes, err := s.current().List(s.t.Context())
	testkit.Must(s.t, err)
	return codes
}

// Lose takes one room out of the store, and leaves the rest of its family.
func (s *Store) Lose(code string) {
	synctest.Wait()
	info, err := s.current().Stat(s.t.Context(), code)
	testkit.Must(s.t, err)
	testkit.Must(s.t, s.current().Discard(s.t.Context(), code, info.Head))
}

// Damage garbles one of a room's records, if it has any that mayGo allows.
func (s *Store) Damage(code string, random *rand.Rand, mayGo func(seq uint64, payload []byte) bool) (damaged bool) {
	synctest.Wait()
	archive, err := s.current().Export(s.t.Context(), code)
	testkit.Must(s.t, err)
	var victims []*store.Record
	for _, records := range [][]store.Record{archive.Snapshots, archive.Entries} {
		for i := range records {
			victims = append(victims, &records[i])
		}
	}
	victims = slices.DeleteFunc(victims, func(record *store.Record) bool { return !mayGo(record.Seq, record.Data) })
	if len(victims) == 0 {
		return false
	}
	victim := victims[random.IntN(len(victims))]
	victim.Data = victim.Data[:len(victim.Data)/2]
	testkit.Must(s.t, s.current().Replace(s.t.Context(), code, archive.Head(), archive))
	return true
}
