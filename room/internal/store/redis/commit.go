package redis

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"gridroom/room/internal/store"
)

func (s *redisStore) Commit(ctx context.Context, code string, write store.Write) (store.Result, error) {
	if err := write.Check(); err != nil {
		return store.Result{}, err
	}
	if write.Writes() {
		s.keepClass(ctx, code)
	}
	got, err := s.onRoom(ctx, code, s.commitCall(write))
	if err != nil {
		return store.Result{}, err
	}
	result := store.Result{Outcome: store.Outcome(got.number()), Head: got.head(), BallotVersion: got.number()}
	details := got.list()
	switch result.Outcome {
	case store.HeadMoved:
		result.Missing = details.records()
	case store.Seen:
		for details.more() {
			result.Receipts = append(result.Receipts, store.Receipt{Key: details.text(), Seq: details.number()})
		}
	}
	if !write.Writes() && got.number() > 0 && result.Outcome == store.Committed && settlesRequests(write) {
		// Failing to leave costs the others one turn, and nothing else.
		_, _ = s.onRoom(ctx, code, call{script: leaveScript, args: []any{write.Node}})
	}
	// Only these outcomes lead to an acknowledgement.
	if got.unreplicated != nil && (result.Outcome == store.Committed || result.Outcome == store.Seen) {
		return store.Result{}, got.unreplicated
	}
	return result, got.err()
}

// settlesRequests tells a node that turned out to have nothing to write, and so
// needs its turn no more, from one that only reads while it waits in the writer queue.
func settlesRequests(write store.Write) bool { return write.Acknowledges || len(write.Unseen) > 0 }

func (s *redisStore) commitCall(write store.Write) call {
	args := make([]any, 0, 14+len(write.Unseen)+2*(len(write.Entries)+len(write.Receipts)+len(write.Ballots)))
	args = append(args, write.Node, write.Head.Seq, write.Head.ID, "", len(write.Unseen))
	if write.BallotVersion != nil {
		args[3] = *write.BallotVersion
	}
	for _, key := range write.Unseen {
		args = append(args, key)
	}
	fenced := s.guard.mostReplicas() > 0 && (write.Acknowledges || write.Writes())
	args = append(args, word(fenced, "fence"))
	switch {
	case !write.Writes() && fenced:
		return call{script: fenceScript, args: args, wait: true}
	case !write.Writes():
		return call{script: confirmScript, args: args}
	}
	args = append(appendEntries(args, write.Entries), write.Snapshot)
	args = appendBallots(appendReceipts(args, write.Receipts), write.Poll, write.Ballots)
	args = append(args, write.BallotStep(), s.options.HistoryChanges, s.options.HistoryBytes)
	// Entries move the head, which stops a second copy. Ballots alone do not.
	return call{script: commitScript, args: args, wait: true, shared: true, once: len(write.Entries) == 0}
}

// Create looks for a group's class afterwards, because Delete looks for groups after
// the class has gone. Whichever way the two overlap, one of them removes the group.
func (s *redisStore) Create(ctx context.Context, code string, first store.Record) error {
	err := s.put(ctx, code, store.Archive{Snapshots: []store.Record{first}}, call{args: []any{"", "origin", first.ID}})
	class, isGroup := store.ClassOf(code)
	if err != nil || !isGroup {
		return err
	}
	if found, err := s.exists(ctx, s.roomKeys(class)...); err != nil || found {
		return err
	}
	return cmp.Or(s.Discard(ctx, code, first.Head), store.ErrNotFound)
}

// Import calls off any deletion of the family that a failure left unfinished.
func (s *redisStore) Import(ctx context.Context, code string, archive store.Archive, replace bool) error {
	class, _ := store.ClassOf(code)
	if err := s.markDeleted(ctx, class, 0); err != nil {
		return err
	}
	return s.put(ctx, code, archive, call{args: []any{word(replace, "replace"), "import", rand.Text()}, bulk: true})
}

func (s *redisStore) Replace(ctx context.Context, code string, head store.Head, archive store.Archive) error {
	return s.put(ctx, code, archive, call{args: []any{"at:" + head.ID, "import", rand.Text()}, bulk: true})
}

// put adds an archive to the first arguments of put.lua, and runs it.
func (s *redisStore) put(ctx context.Context, code string, archive store.Archive, c call) error {
	if err := errors.Join(store.CheckCode(code), archive.Check()); err != nil {
		return err
	}
	s.keepClass(ctx, code)
	args := c.args
	args = append(args, archive.Snapshots[0].Seq, archive.Snapshots[0].ID, len(archive.Snapshots))
	for _, snapshot := range archive.Snapshots {
		args = append(args, snapshot.Seq, snapshot.Data)
	}
	args = appendReceipts(appendEntries(args, archive.Entries), archive.Receipts)
	args = appendBallots(args, archive.Ballots.Poll, archive.Ballots.Votes)
	args = append(args, archive.Ballots.Version)
	c.script, c.args, c.code, c.keys = putScript, args, code, s.roomKeys(code)
	return s.write(ctx, c)
}

func (s *redisStore) Sync(ctx context.Context, code string, sent store.Sync) (store.SyncReply, error) {
	action := word(sent.Presence != nil, "set")
	if sent.Leaving {
		action = "leave"
	}
	s.keepClass(ctx, code)
	extraLife := s.options.KeptAfter(sent) - s.options.Retention
	args := []any{sent.Node, sent.Version, action, sent.Presence, extraLife.Milliseconds(), len(sent.Known)}
	for node, version := range sent.Known {
		args = append(args, node, version)
	}
	got, err := s.onRoom(ctx, code, call{script: syncScript, args: args, wait: true, shared: true})
	if err = errors.Join(err, got.unreplicated); err != nil {
		return store.SyncReply{}, err
	}
	synced := store.SyncReply{Head: got.head(), BallotVersion: got.number(), Forgotten: got.number() == 1}
	for records := got.list(); records.more(); {
		synced.Others = append(synced.Others, store.PresenceRecord{Node: records.text(), Version: records.number(),
			Data: records.optionalBytes()})
	}
	return synced, got.err()
}

// word is how a script is told yes or no.
func word(yes bool, word string) string {
	if yes {
		return word
	}
	return ""
}

func appendEntries(args []any, entries []store.Record) []any {
	args = append(args, len(entries))
	for _, entry := range entries {
		args = append(args, entry.ID, entry.Data)
	}
	return args
}

func appendReceipts(args []any, receipts []store.Receipt) []any {
	args = append(args, len(receipts))
	for _, receipt := range receipts {
		args = append(args, receipt.Key, receipt.Seq)
	}
	return args
}

func appendBallots(args []any, poll uint64, votes map[string]string) []any {
	args = append(args, poll, len(votes))
	for member, choice := range votes {
		args = append(args, member, choice)
	}
	return args
}
