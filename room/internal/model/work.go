package model

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gridroom/room/internal/lesson"
	"gridroom/room/internal/results"
	"gridroom/room/internal/store"
)

// Work is the part of a room that marks are made from. Unlike a board, it can be put together
// from any of the room's records, whichever others are missing, because a change states each
// piece of it whole. So a report reads it without rebuilding the room, and a repair saves it from beyond the damage.
type Work struct {
	// Names has everyone who was given a role. In a group's room those are its members.
	Names    map[string]string
	Students map[string]results.Student
	Record   results.Record
	Progress lesson.Progress
	Results  map[int]lesson.Result
}

// workRecord is as much of a stored entry or snapshot as Work needs.
type workRecord struct {
	Header
	Change struct {
		Roles    map[string]Role             `json:"roles"`
		Rename   *Person                     `json:"rename"`
		Students map[string]*results.Student `json:"students"`
		Results  results.Record              `json:"results"`
		Lesson   struct {
			Progress *lesson.Progress      `json:"progress"`
			Results  map[int]lesson.Result `json:"results"`
		} `json:"study"`
	} `json:"change"`
}

// Add takes in an entry or a snapshot that is no earlier than those before it.
func (w *Work) Add(record store.Record) error {
	var read workRecord
	if err := decode(record, &read, &read.Header); err != nil {
		return err
	}
	change := read.Change
	for member, role := range change.Roles {
		w.Names = merged(w.Names, map[string]string{member: role.Name})
	}
	if person := change.Rename; person != nil {
		w.Names = merged(w.Names, map[string]string{person.ID: person.Name})
	}
	if read.Format < Format {
		change.Results.OlderUpTo = record.Seq
	}
	change.Results.Reveals = missingReveals(w.Record, change.Results)
	w.Record = w.Record.With(change.Results)
	w.Students = patchMap(w.Students, change.Students)
	w.Results = merged(w.Results, change.Lesson.Results)
	replace(&w.Progress, change.Lesson.Progress)
	return nil
}

// HoldsNoMarks reports whether a stored entry follows the record with an id, and has nothing that
// a report needs. That is true of most, and this is far quicker than decoding them. It errs towards no.
func HoldsNoMarks(entry store.Record, after string) bool {
	if !bytes.HasPrefix(entry.Data, fmt.Appendf(nil, `{"v":%d,"prev":%q`, Format, after)) || !bytes.HasSuffix(entry.Data, []byte("}")) {
		return false
	}
	return !slices.ContainsFunc([]string{`"results"`, `"students"`, `"roles"`, `"rename"`}, func(field string) bool {
		return bytes.Contains(entry.Data, []byte(field))
	})
}

// missingReveals lists those of more that a record lacks. A snapshot repeats all that came before it.
func missingReveals(record, more results.Record) []results.Reveal {
	return slices.DeleteFunc(slices.Clone(more.Reveals), func(reveal results.Reveal) bool {
		return slices.ContainsFunc(record.Reveals, reveal.Equal)
	})
}

// Student returns a member's record. Before format 3 a room kept only their name.
func (w *Work) Student(member string) results.Student {
	return cmp.Or(w.Students[member], results.Student{Name: w.Names[member]})
}

// Beyond returns the change that gives a room what it lacks of the work, and whether it lacks any.
func (w *Work) Beyond(state *State) (change Change, lacks bool) {
	change.Students = map[string]*results.Student{}
	for member, student := range w.Students {
		if held, enrolled := state.Students[member]; !enrolled || student.At > held.At {
			change.Students[member] = &student
		}
	}
	if missing := missingReveals(state.Results, w.Record); len(missing) > 0 {
		change.Results = &results.Record{Reveals: missing}
	}
	change.Lesson = w.lessonBeyond(state)
	return change, len(change.Students) > 0 || change.Results != nil || change.Lesson != nil
}

func (w *Work) lessonBeyond(state *State) *LessonChange {
	place := state.Lesson
	change := &LessonChange{Results: maps.Clone(w.Results)}
	maps.DeleteFunc(change.Results, func(step int, result lesson.Result) bool {
		held, met := place.Results[step]
		return met && !result.Beats(held) && (held.Choice != "" || result.Choice == "")
	})
	if w.Progress.Reached > place.Reached {
		change.Progress = new(place.Progress)
		change.Progress.Reached = w.Progress.Reached
	}
	if place.Step == 0 || len(change.Results) == 0 && change.Progress == nil {
		return nil
	}
	return change
}
