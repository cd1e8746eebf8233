// Package coursework gathers what a lesson's groups and homework students have
// done, for its report. Each has a room of its own, whose latest snapshot holds
// all its results, so the cost is one read for each.
package coursework

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"gridroom/room/internal/identity"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// readers is how many rooms are read at once, to hide the store's round trips.
const readers = 16

// Work is what one group, or one student in homework, has done.
type Work struct {
	Members []model.Person
	// Results are by step. A challenge has one from the time that it is met.
	Results map[int]model.Result
}

// Read returns the work of a class's students, oldest first, or with a member only
// theirs. Hosts who tried the lesson, and those who were removed, are left out.
func Read(ctx context.Context, from store.Store, code string, class *model.State, member string) ([]Work, error) {
	codes := roomsOf(code, class, member)
	works := make([]Work, len(codes))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(readers)
	for i, code := range codes {
		reads.Go(func() (err error) {
			works[i], err = read(ctx, from, code, class)
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(works, func(work Work) bool { return len(work.Members) == 0 }), nil
}

func roomsOf(code string, class *model.State, member string) (codes []identity.Code) {
	breakouts := slices.Sorted(maps.Keys(class.Study.Challenges))
	if class.SetsHomework() {
		breakouts = []uint64{class.Breakout.ID}
	}
	for _, id := range breakouts {
		groupOf := class.Study.Challenges[id].GroupOf
		if id == class.Breakout.ID {
			groupOf = class.GroupOf
		}
		for group := 1; group <= class.GroupCounts[id]; group++ {
			if member == "" || groupOf[member] == group {
				codes = append(codes, identity.Code{Room: code, Breakout: id, Group: group})
			}
		}
	}
	return codes
}

// read gives no members for a room that was never opened, or has expired.
func read(ctx context.Context, from store.Store, code identity.Code, class *model.State) (Work, error) {
	record, err := from.Snapshot(ctx, code.String(), math.MaxInt32)
	if errors.Is(err, store.ErrNotFound) {
		return Work{}, nil
	} else if err != nil {
		return Work{}, err
	}
	roles, results, err := model.DecodeResults(record)
	work := Work{Results: results}
	for _, id := range slices.Sorted(maps.Keys(roles)) {
		// A failover can leave a room that was made for another student.
		stray := class.SetsHomework() && class.GroupOf[id] != code.Group
		if class.RoleOf(id) != model.Host && !class.Removed[id] && !stray {
			work.Members = append(work.Members, model.Person{ID: id, Name: roles[id].Name})
		}
	}
	return work, err
}

// Challenge is how one step's challenge went. It counts students and not groups,
// and each once, however often the challenge was set.
type Challenge struct {
	Step    int           `json:"step"`
	Heading string        `json:"heading"`
	Limits  lesson.Limits `json:"limits"`
	// Students met it, and Solved of them have won.
	Students int `json:"students"`
	Solved   int `json:"solved"`
	// Best is the win with the fewest edits, and then the fewest moves.
	Best *model.Result `json:"best,omitempty"`
	// Who has each student's own best.
	Who map[model.Person]model.Result `json:"-"`
}

// Challenges sums up the challenges that anyone has met, in the lesson's order.
func Challenges(taught *lesson.Lesson, works []Work) []Challenge {
	challenges := []Challenge{}
	if taught == nil {
		return challenges
	}
	for i, step := range taught.Steps {
		if step.Activity != lesson.Challenge {
			continue
		}
		challenge := Challenge{Step: i + 1, Heading: step.Heading, Limits: step.Limits, Who: bestOfEach(works, i+1)}
		for _, result := range challenge.Who {
			challenge.Students++
			if result.Solved {
				challenge.Solved++
			}
			if result.Solved && (challenge.Best == nil || result.Beats(*challenge.Best)) {
				challenge.Best = &result
			}
		}
		if challenge.Students > 0 {
			challenges = append(challenges, challenge)
		}
	}
	return challenges
}

func bestOfEach(works []Work, step int) map[model.Person]model.Result {
	best, people := map[model.Person]model.Result{}, map[string]model.Person{}
	for _, work := range works {
		result, met := work.Results[step]
		for _, member := range work.Members {
			person := cmp.Or(people[member.ID], member) // They may have changed their name in between.
			if before, again := best[person]; met && (!again || result.Beats(before)) {
				best[person], people[member.ID] = result, person
			}
		}
	}
	return best
}
