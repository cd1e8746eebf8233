package longpoll

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"gridroom/room"
)

// LongestWait is the protocol's time to a heartbeat. With linger, it shows a
// client who has vanished as away within 30 s, as a socket's pings do.
const LongestWait = 15 * time.Second

// Poll waits until there is something that the cursor lacks, or for patience at most, and
// returns the answer to give: the messages, and the cursor that follows them.
func (m *Mailbox) Poll(ctx context.Context, cursor Cursor, patience time.Duration) ([]byte, error) {
	began := time.Now()
	for {
		changed := m.watch()
		if ended := m.endedWith(); ended != nil {
			return nil, ended
		}
		update, err := m.session.CatchUp(cursor.Place)
		if err != nil {
			return nil, err
		}
		now := time.Now()
		messages, wait := m.collect(&cursor, update, now, patience-now.Sub(began))
		if len(messages) > 0 {
			return encodeAnswer(messages, &cursor, now.Sub(began)), nil
		}
		select {
		case <-changed:
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (m *Mailbox) endedWith() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended == nil {
		return nil
	}
	return m.ended
}

// collect returns the messages that are due, in a socket's order, and moves the
// cursor past them. It also says how long until more are due, at most left.
func (m *Mailbox) collect(cursor *Cursor, update room.Update, now time.Time, left time.Duration) ([][]byte, time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var messages [][]byte
	wait := left
	isDue := func(in time.Duration, owed bool) bool {
		if owed && in > 0 {
			wait = min(wait, in)
		}
		return owed && in <= 0
	}
	send := func(kind noteKind) {
		messages = append(messages, asOf(m.notes[kind].message, cursor.Place.Seq, now.UnixMilli()))
		cursor.Notes[kind] = stamp{m.notes[kind].Digest, now.UnixMicro()}
	}

	if update.Place.Seq < cursor.Place.Seq {
		cursor.OutlookAfter = 0 // The log was rewound.
	}
	cursor.Place = update.Place
	for kind := range noteKinds {
		if isDue(m.notes[kind].wait(kind, cursor.Notes[kind], now)) {
			send(kind)
		}
		if kind == welcome && update.Message != nil {
			messages = append(messages, update.Message.JSON)
		}
	}
	if update.Outlooks && m.outlook != nil && cursor.OutlookAfter <= m.outlook.Seq && m.outlook.Seq <= cursor.Place.Seq {
		messages = append(messages, room.Encode(*m.outlook).JSON)
		cursor.OutlookAfter = m.outlook.Seq + 1
	}
	if update.Breakout == 0 {
		cursor.buckets = nil
	}
	hasBoards := m.boards != nil && m.boards.first.Breakout == update.Breakout
	if hasBoards && isDue(untilAfter(cursor.BoardsAt, pace, now), m.boards.differ(cursor)) {
		messages = append(messages, m.boards.since(cursor))
		cursor.BoardsAt = now.UnixMicro()
	}
	if len(messages) == 0 && left <= 0 {
		send(heartbeat)
	}
	return messages, wait
}

// encodeAnswer joins the messages as they are. encoding/json would scan each again, for every client.
func encodeAnswer(messages [][]byte, cursor *Cursor, waited time.Duration) []byte {
	joined := bytes.Join(messages, []byte(","))
	end := fmt.Appendf(nil, `","waited":%d}`, waited.Milliseconds())
	return slices.Concat([]byte(`{"messages":[`), joined, []byte(`],"cursor":"`), cursor.Text(), end)
}
