package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxCodeLength = 128
	// maxNameLength is the longest key that bbolt takes.
	maxNameLength = 32768
	// maxCount leaves an imported room far below 1e14, where Redis's Lua stops counting exactly.
	maxCount = 1e13
)

// CheckCode reports whether code can name a room.
func CheckCode(code string) error {
	foreign := func(r rune) bool {
		return r != '.' && (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z')
	}
	if code == "" || len(code) > maxCodeLength || strings.ContainsFunc(code, foreign) {
		return fmt.Errorf("%.40q is not a room code", code)
	}
	return nil
}

// Check reports a Write that no store may accept, whatever the room holds.
func (w Write) Check() error {
	if max(len(w.Entries), len(w.Receipts), len(w.Unseen), len(w.Ballots)) > MaxBatch {
		return fmt.Errorf("a write holds more than %d items of one kind", MaxBatch)
	}
	if len(w.Snapshot) > 0 && len(w.Entries) == 0 {
		return errors.New("a write holds a snapshot but no entry")
	}
	return cmp.Or(checkRun(w.Head.Seq, w.Entries), checkNames(w.Ballots, w.Receipts))
}

// Check reports an Archive that is not one whole history.
func (a Archive) Check() error {
	if len(a.Snapshots) == 0 {
		return errors.New("there is no snapshot")
	}
	first := a.Snapshots[0].Seq
	if first > maxCount || a.Ballots.Version > maxCount {
		return errors.New("its numbers are too large")
	}
	if err := checkRun(first, a.Entries); err != nil {
		return err
	}
	previous := first
	for _, snapshot := range a.Snapshots[1:] {
		if snapshot.Seq <= previous || snapshot.Seq > a.Head().Seq || a.Entries[snapshot.Seq-first-1].ID != snapshot.ID {
			return fmt.Errorf("snapshot %d does not belong to the log", snapshot.Seq)
		}
		previous = snapshot.Seq
	}
	if len(a.Receipts) > MaxReceipts {
		return fmt.Errorf("there are more than %d receipts", MaxReceipts)
	}
	return checkNames(a.Ballots.Votes, a.Receipts)
}

// CheckReaches reports, as ErrCorrupt, an exported room that is not one whole
// history ending at head.
func (a Archive) CheckReaches(head Head) error {
	if err := a.Check(); err != nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	if a.Head() != head {
		return fmt.Errorf("%w: the log does not end at its head, %d", ErrCorrupt, head.Seq)
	}
	return nil
}

// Head is where a checked Archive's log ends.
func (a Archive) Head() Head {
	if len(a.Entries) == 0 {
		return a.Snapshots[0].Head
	}
	return a.Entries[len(a.Entries)-1].Head
}

// checkNames refuses what one store could keep and the other could not.
func checkNames(votes map[string]string, receipts []Receipt) error {
	fits := func(name string) bool { return name != "" && len(name) <= maxNameLength }
	all := !slices.ContainsFunc(receipts, func(receipt Receipt) bool { return !fits(receipt.Key) })
	for member := range votes {
		all = all && fits(member)
	}
	if !all {
		return fmt.Errorf("a vote or a receipt has no name, or one of over %d bytes", maxNameLength)
	}
	return nil
}

func checkRun(after uint64, entries []Record) error {
	for _, entry := range entries {
		if after++; entry.Seq != after {
			return fmt.Errorf("entry %d stands where %d belongs", entry.Seq, after)
		}
	}
	return nil
}
