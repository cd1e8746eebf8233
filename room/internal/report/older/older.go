// Package older reads the results of rooms that were stored in formats 1 and 2. Those kept no
// record of results, but each entry that closed a question has the question, its answer and, from
// format 2 on, who chose what. So their verdicts too are as stored, and the game is asked only for
// what was never kept: the picture of the board, and in format 1 the rule.
package older

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"gridroom/room/internal/catalog"
	"gridroom/room/internal/coursework"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/report"
	"gridroom/room/internal/results"
	"gridroom/room/internal/store"
)

// keptFor is how long a class's questions are kept for the next reader, since a whole class asks at once.
const keptFor = time.Minute

// Reader is safe for concurrent use.
type Reader struct {
	Games catalog.Games
	Store store.Store
	// classes holds what was found in each lately, by its code and the end of its older changes.
	classes sync.Map
}

// found is what one room's log holds. It is shared, and must not be changed.
type found struct {
	reveals []results.Reveal
	names   map[string]string
	// trimmed is set if the log has lost its start, and damaged if some of it cannot be read.
	trimmed, damaged bool
}

// AddTo puts the older results of the room with a code, and of its students' rooms, before the others in a report's sources.
func (r *Reader) AddTo(ctx context.Context, sources *report.Sources, code string) error {
	class, err := r.readClass(ctx, code, sources.Room.Results.OlderUpTo)
	if err != nil {
		return err
	}
	sources.Names = class.names
	sources.Damaged = class.damaged
	sources.Incomplete = sources.Incomplete || class.trimmed

	reveals := slices.Clone(class.reveals)
	for _, room := range sources.Rooms {
		if sources.Room.Kind() == model.HomeworkRoom {
			own, err := r.readStudent(ctx, room, sources.Room.Lesson.Plan)
			if err != nil {
				return err
			}
			reveals = append(reveals, own...)
		}
	}
	r.completeSteps(reveals, sources.Room.Lesson.Plan)
	sources.Reveals = append(reveals, sources.Reveals...)
	return nil
}

func (r *Reader) readClass(ctx context.Context, code string, upTo uint64) (found, error) {
	if upTo == 0 {
		return found{}, nil
	}
	key := fmt.Sprint(code, " ", upTo)
	if kept, ok := r.classes.Load(key); ok {
		return kept.(found), nil
	}
	class, err := r.read(ctx, code, upTo)
	if err == nil {
		r.classes.Store(key, class)
		time.AfterFunc(keptFor, func() { r.classes.Delete(key) })
	}
	return class, err
}

// readStudent returns the reveal of each first answer that a student gave before format 3.
func (r *Reader) readStudent(ctx context.Context, room coursework.Room, plan *lesson.Lesson) (reveals []results.Reveal, err error) {
	var own found
	if upTo := room.Record.OlderUpTo; upTo > 0 {
		if own, err = r.read(ctx, room.Code.String(), upTo); err != nil {
			return nil, err
		}
	}
	for step, result := range room.Results {
		forStep := func(reveal results.Reveal) bool { return reveal.Step == step }
		if result.Choice == "" || slices.ContainsFunc(room.Record.Reveals, forStep) {
			continue
		}
		// The entry may be gone, by trimming or damage. Then only the game can say what was asked.
		reveal := results.Reveal{Poll: 1, Step: step}
		if i := slices.IndexFunc(own.reveals, forStep); i >= 0 {
			reveal = own.reveals[i]
		} else if position, refusal := r.Games.StepBoard(plan, step); refusal == nil {
			reveal.Question, _ = r.Games.StepQuestion(position, plan.Step(step))
		}
		if reveal.Question != nil {
			vote := map[string]string{room.Members[0]: result.Choice}
			reveal.Outcomes = results.Group(results.Judge(reveal.Question.Answer, nil, vote))
			reveals = append(reveals, reveal)
		}
	}
	return reveals, nil
}

// completeSteps gives the questions of a lesson's steps their boards. It makes each board once.
func (r *Reader) completeSteps(reveals []results.Reveal, plan *lesson.Lesson) {
	complete := map[int]*results.Question{}
	for i, reveal := range reveals {
		if reveal.Step == 0 || plan == nil {
			continue
		}
		if complete[reveal.Step] == nil {
			complete[reveal.Step] = new(*reveal.Question)
			if position, refusal := r.Games.StepBoard(plan, reveal.Step); refusal == nil {
				r.Games.Complete(complete[reveal.Step], position)
			}
		}
		reveals[i].Question = complete[reveal.Step]
	}
}

// read goes through a log as far as a change. It fails only if the store does.
func (r *Reader) read(ctx context.Context, code string, upTo uint64) (found, error) {
	scan := scan{games: r.Games, log: model.Log{Store: r.Store, Code: code}, found: found{names: map[string]string{}}}
	err := scan.run(ctx, upTo)
	if failure.Unreadable(err) || errors.Is(err, model.ErrDiverged) {
		scan.damaged = true
		return scan.found, nil
	}
	return scan.found, err
}

// scan is one pass through one log.
type scan struct {
	games catalog.Games
	log   model.Log
	found
	// firstRound is the votes on the open question, if it is being put again.
	firstRound map[string]string
}

func (s *scan) run(ctx context.Context, upTo uint64) error {
	const page = 1000
	info, err := s.log.Store.Stat(ctx, s.log.Code)
	if err != nil {
		return err
	}
	s.trimmed = info.First > 0
	for after := info.First; after < upTo; {
		records, err := s.log.Store.Entries(ctx, s.log.Code, after, int(min(upTo-after, page)))
		if err != nil {
			return err
		}
		if len(records) == 0 {
			return model.ErrDiverged
		}
		for _, record := range records {
			// Nearly all entries are moves, which are not worth decoding.
			if bytes.Contains(record.Data, []byte(`"answer":"`)) || bytes.Contains(record.Data, []byte(`"poll_again"`)) {
				if err := s.read(ctx, record); err != nil {
					return err
				}
			}
			after = record.Seq
		}
	}
	return nil
}

func (s *scan) read(ctx context.Context, record store.Record) error {
	entry, err := model.Decode(record)
	if err != nil {
		return err
	}
	for _, event := range entry.Events {
		if event.Answers != nil {
			maps.Copy(s.names, event.Answers.Names)
		}
		poll := entry.Change.Poll
		if event.Type == "poll_again" {
			s.firstRound = event.Answers.Votes()
		}
		if event.Type != "poll_closed" || poll == nil || poll.Answer == "" {
			continue
		}
		if event.Remarks != nil {
			event.Remarks.AddTo(poll)
		}
		if poll.Step == 0 {
			before, err := s.log.At(ctx, record.Seq-1)
			if err != nil {
				return err
			}
			s.games.Complete(&poll.Question, before.State.Game)
		}
		s.add(poll, event.Answers)
	}
	return nil
}

func (s *scan) add(poll *model.Poll, answers *model.OlderAnswers) {
	if poll.FirstTally == nil {
		s.firstRound = nil
	}
	votes := answers.Votes()
	if answers == nil {
		// Format 1 kept only the tally. It had no report with names, so its voters need no real ids.
		for choice, count := range poll.Tally {
			for range count {
				votes[fmt.Sprint("voter ", len(votes))] = choice
			}
		}
	}
	s.reveals = append(s.reveals, results.Reveal{
		Poll: poll.ID, Step: poll.Step, Question: &poll.Question,
		Outcomes:   results.Group(results.Judge(poll.Answer, s.firstRound, votes)),
		SecondVote: poll.FirstTally != nil, Seconds: poll.Seconds, Played: poll.Played, Reason: poll.Reason,
	})
}
