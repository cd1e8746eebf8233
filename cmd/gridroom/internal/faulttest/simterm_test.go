//go:build linux

package faulttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/faulttest/check"
	"gridroom/room/testkit"
	"gridroom/room/testkit/simkit"
)

// faultsToMishap is how many faults come between two mishaps.
const faultsToMishap = 15

// mishaps are what befalls a homework in a term, each with what its admin does about it. Students play on throughout.
var mishaps = []func(*world){
	(*world).damageClass, (*world).damageStudent, (*world).restoreStaleBackup,
	(*world).damageLesson, (*world).damageStudent, (*world).deleteByMistake,
	(*world).setBack, (*world).loseClass,
}

// simulateTerm has a homework meet every mishap, lie idle but for its report, and expire.
func simulateTerm(t *testing.T, seed uint64, faults int) check.Report {
	w := newWorld(t, seed, homework)
	defer w.healAll()
	for _, i := range w.random.Perm(len(mishaps)) {
		w.injectFaults(faultsToMishap)
		mishaps[i](w)
		faults -= faultsToMishap
	}
	w.injectFaults(faults)
	w.healAll()
	w.crowd.finish()

	record := w.room.clientRecord()
	for _, s := range w.room.allSockets() {
		s.cut()
	}
	for _, group := range w.room.groups {
		record.Groups = append(record.Groups, group.clientRecord())
		for _, s := range group.allSockets() {
			s.cut()
		}
	}
	time.Sleep(simkit.LateBy)
	for range 4 {
		time.Sleep(simRetention * 3 / 4)
		record.Results = w.report()
	}
	report := judgeBy(t, record, check.Answers)

	time.Sleep(2 * simRetention)
	if left := w.store.Codes(); len(left) > 0 {
		t.Errorf("nobody has used the homework for longer than the retention, and the store still has %v", left)
	}
	return report
}

// typeOf is the request that made a stored entry, and empty for a snapshot.
func typeOf(payload []byte) string {
	var entry check.Entry
	_ = json.Unmarshal(payload, &entry)
	return entry.Type
}

// damageClass spares the first snapshot, which may be the only copy of the lesson.
func (w *world) damageClass() {
	w.damageAndRepair(w.room.code, func(seq uint64, _ []byte) bool { return seq > 0 })
}

// damageLesson garbles that snapshot, which only a backup can mend.
func (w *world) damageLesson() {
	backup := w.store.Backup()
	w.pass(w.upTo(3 * time.Second))
	w.store.Damage(w.room.code, w.random, func(seq uint64, _ []byte) bool { return seq == 0 })
	w.pass(w.upTo(3 * time.Second))
	testkit.Must(w.t, w.restore(backup, false))
}

// damageStudent spares whatever is the only copy of an answer. That is each vote and, in a room that
// has been repaired, what the repair kept in place of votes: its own entry, or a later snapshot.
func (w *world) damageStudent() {
	students := w.store.Codes()[1:]
	if len(students) == 0 {
		return
	}
	student := pick(w.random, students...)
	wasRepaired := slices.Contains(w.repaired, student)
	w.damageAndRepair(student, func(seq uint64, payload []byte) bool {
		switch typeOf(payload) {
		case "vote", "repair":
			return false
		case "":
			return seq == 0 || !wasRepaired
		}
		return true
	})
}

// damageAndRepair leaves time for the nodes that have the room in memory to store answers beyond the damage.
func (w *world) damageAndRepair(code string, mayGo func(uint64, []byte) bool) {
	if !w.store.Damage(code, w.random, mayGo) {
		return
	}
	w.pass(w.upTo(3 * time.Second))
	changed, err := w.store.Admin().Repair(w.t.Context(), w.room.code)
	if err != nil || len(changed) == 0 {
		w.t.Errorf("repairing %s changed %v: %v", code, changed, err)
	}
	w.repaired = append(w.repaired, code)
}

func (w *world) restore(backup []byte, replace bool) error {
	_, err := w.store.Admin().Restore(w.t.Context(), bytes.NewReader(backup), replace, w.room.code)
	return err
}

// restoreStaleBackup may lose nothing, whether it is refused or not.
func (w *world) restoreStaleBackup() {
	backup := w.store.Backup()
	w.pass(w.upTo(5 * time.Second))
	if err := w.restore(backup, false); err != nil && !errors.Is(err, simkit.ErrRefused) {
		w.t.Error(err)
	}
}

func (w *world) deleteByMistake() {
	backup := w.store.Backup()
	testkit.Must(w.t, w.store.Admin().Delete(w.t.Context(), w.room.code))
	if left := w.store.Codes(); len(left) > 0 {
		w.t.Errorf("deleting the homework left %v", left)
	}
	w.pass(w.upTo(3 * time.Second))
	testkit.Must(w.t, w.restore(backup, false))
}

// loseClass is a Cluster that has lost the class's shard. The students' rooms have work that the backup lacks, and keep it.
func (w *world) loseClass() {
	backup := w.store.Backup()
	w.pass(w.upTo(3 * time.Second))
	w.store.Lose(w.room.code)
	w.pass(w.upTo(3 * time.Second))
	testkit.Must(w.t, w.restore(backup, false))
}

// setBack is the one mishap that may lose answers: those given since its backup.
func (w *world) setBack() {
	backup, loss := w.store.Backup(), check.Failover{From: time.Now(), Lossy: true}
	w.pass(w.upTo(3 * time.Second))
	testkit.Must(w.t, w.restore(backup, true))
	// An ack for a lost change can still be on its way.
	loss.To = time.Now().Add(failoverSettles)
	w.room.failovers = append(w.room.failovers, loss)
}
