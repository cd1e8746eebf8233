package bolt

import (
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"gridroom/room/internal/store/storetest"
)

func TestAnAnswerKeepsItsClassThroughACrash(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dir, retention := t.TempDir(), storetest.Options().Retention
		class := storetest.NewRoom(t, open(t, dir, storetest.Options()))
		group, idle := class.NewGroup(1), class.NewGroup(2)
		time.Sleep(retention - time.Second)
		group.Commit(group.Next("an answer"))

		// A copy of an open file is what a crash leaves.
		crashed := t.TempDir()
		file := class.Store.(*fileStore).db.Load()
		storetest.Must(t, file.View(func(tx *bbolt.Tx) error { return tx.CopyFile(crashed+"/"+fileName, 0o600) }))
		time.Sleep(retention - time.Second)
		storetest.WantStored(t, open(t, crashed, storetest.Options()), class.Code, group.Code, idle.Code)
	})
}

func TestGroupsStayWhileTheirClassCannotBeRead(t *testing.T) {
	t.Parallel()
	for _, description := range [][]byte{[]byte("nonsense"), seal([]byte(`{"format":99}`))} {
		synctest.Test(t, func(t *testing.T) {
			dir := t.TempDir()
			class := storetest.NewRoom(t, open(t, dir, storetest.Options()))
			group := class.NewGroup(1)
			storetest.Must(t, class.Store.Close())
			edit(t, dir, func(tx *bbolt.Tx) error {
				return tx.Bucket(roomsBucket).Bucket([]byte(class.Code)).Put(metaKey, description)
			})
			s := open(t, dir, storetest.Options())
			time.Sleep(3 * storetest.Options().Retention)
			group.Verify(s)
			storetest.Must(t, s.Delete(t.Context(), class.Code))
			storetest.WantStored(t, s)
		})
	}
}
