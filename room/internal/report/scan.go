package report

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/store"
)

const (
	// maxQuestions bounds a report, which then keeps the latest.
	maxQuestions = 500
	// scanLife is how long a scan is kept for the next reader.
	scanLife = time.Minute
	scanPage = 1000
)

// Scanner finds the questions that rooms' logs have revealed. A whole class asks
// for its answers at once, so it reads each log once and then only what is new.
// The zero Scanner is ready, and it is safe for concurrent use.
type Scanner struct {
	mu    sync.Mutex
	scans map[string]*scan
}

// scan is one room's questions as of a head. A room's reads take turns, so its
// lock is not waited for.
type scan struct {
	sync.Mutex
	progress
}

type progress struct {
	head store.Head
	Found
	// firstRound is the answers to the open question, if it is being put again.
	firstRound *model.Answers
}

// Found is the questions in a log, oldest first. They are shared, and must not be changed.
type Found struct {
	Questions []Question
	// Incomplete is set if the log has lost its start, or has more than a report holds.
	Incomplete bool
}

// Scan returns the questions that were revealed up to a head.
func (s *Scanner) Scan(ctx context.Context, games rules.Games, log model.Log, head store.Head) (Found, error) {
	room := s.scanOf(log.Code)
	room.Lock()
	defer room.Unlock()
	err := model.ErrDiverged
	if room.head.ID != "" {
		err = room.advance(ctx, games, log, head)
	}
	if errors.Is(err, model.ErrDiverged) || errors.Is(err, store.ErrTrimmed) {
		if err = room.restart(ctx, log); err == nil {
			err = room.advance(ctx, games, log, head)
		}
	}
	return Found{slices.Clip(room.Questions), room.Incomplete}, err
}

func (s *Scanner) scanOf(code string) *scan {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scans == nil {
		s.scans = map[string]*scan{}
	}
	if s.scans[code] == nil {
		s.scans[code] = &scan{}
		time.AfterFunc(scanLife, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			delete(s.scans, code)
		})
	}
	return s.scans[code]
}

func (p *progress) restart(ctx context.Context, log model.Log) error {
	*p = progress{}
	info, err := log.Store.Stat(ctx, log.Code)
	if err != nil {
		return err
	}
	first, err := log.Store.Snapshot(ctx, log.Code, info.First)
	p.head, p.Incomplete = first.Head, info.First > 0
	return err
}

// advance keeps what it has read if it fails, so that a long log is done in several tries.
func (p *progress) advance(ctx context.Context, games rules.Games, log model.Log, head store.Head) error {
	for p.head.Seq < head.Seq {
		records, err := log.Store.Entries(ctx, log.Code, p.head.Seq, int(min(head.Seq-p.head.Seq, scanPage)))
		if err != nil {
			return err
		}
		if len(records) == 0 {
			return model.ErrDiverged
		}
		if header, err := model.DecodeHeader(records[0]); err != nil {
			return err
		} else if header.Prev != p.head.ID {
			return model.ErrDiverged
		}
		for _, record := range records {
			// Nearly all entries are moves, which are not worth decoding.
			if bytes.Contains(record.Data, []byte(`"answer":"`)) || bytes.Contains(record.Data, []byte(`"poll_again"`)) {
				if err := p.read(ctx, games, log, record); err != nil {
					return err
				}
			}
			p.head = record.Head
		}
	}
	if p.head != head {
		return model.ErrDiverged
	}
	return nil
}

func (p *progress) read(ctx context.Context, games rules.Games, log model.Log, record store.Record) error {
	entry, err := model.Decode(record)
	if err != nil {
		return err
	}
	for _, event := range entry.Events {
		switch poll := entry.Change.Poll; {
		case event.Type == "poll_again":
			p.firstRound = event.Answers
		case event.Type == "poll_closed" && poll != nil && poll.Answer != "":
			before, err := log.At(ctx, record.Seq-1)
			if err != nil {
				return err
			}
			if event.Remarks != nil {
				poll.Remarks = *event.Remarks
			} else if asked, refusal := games.Question(before.State.Game, rules.AskOf(poll)); refusal == nil {
				poll.Remarks = asked.Remarks // The first release kept none.
			}
			question := NewQuestion(games, before.State.Game, *poll)
			if poll.FirstTally != nil {
				question.note(p.firstRound)
			}
			question.note(event.Answers)
			if p.Questions = append(p.Questions, question); len(p.Questions) > maxQuestions {
				p.Questions, p.Incomplete = p.Questions[1:], true
			}
		}
	}
	return nil
}
