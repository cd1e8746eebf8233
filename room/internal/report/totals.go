package report

import (
	"cmp"
	"slices"

	"gridroom/room/internal/lesson"
)

// totals are the sums of a question's column.
type totals struct {
	votes, right int
	// tally counts the choices that count, and firstTally those made before a second vote.
	tally, firstTally map[string]int
	// wrong is the commonest wrong answer, the first of equals.
	wrong string
}

func (r *Report) totalsOf(q *question) totals {
	sum := totals{tally: map[string]int{}, firstTally: map[string]int{}}
	wrongs := map[string]int{}
	for _, s := range r.students {
		verdict := q.verdicts[s.id]
		if verdict.Choice == "" {
			continue
		}
		sum.votes++
		sum.tally[verdict.Choice]++
		if verdict.First != "" {
			sum.firstTally[verdict.First]++
		}
		if verdict.Right {
			sum.right++
		} else {
			wrongs[verdict.Choice]++
		}
	}
	for _, choice := range q.Question.Choices {
		if wrongs[choice] > wrongs[sum.wrong] {
			sum.wrong = choice
		}
	}
	return sum
}

// share is the part of the votes that was right. No votes are better than any.
func (t totals) share() float64 {
	if t.votes == 0 {
		return 2
	}
	return float64(t.right) / float64(t.votes)
}

// column is a question with its totals.
type column struct {
	*question
	totals
}

// worstFirst returns the questions with the least share of right answers first.
func (r *Report) worstFirst() []column {
	columns := make([]column, len(r.questions))
	for i, q := range r.questions {
		columns[i] = column{q, r.totalsOf(q)}
	}
	slices.SortStableFunc(columns, func(a, b column) int { return cmp.Compare(a.share(), b.share()) })
	return columns
}

// wins counts those who solved a challenge, and finds the win with the fewest edits and then the fewest moves.
func (c *challenge) wins() (solved int, best lesson.Result) {
	for _, result := range c.results {
		if result.Solved {
			solved++
		}
		if result.Beats(best) {
			best = result
		}
	}
	return solved, best
}

// How a student's challenge went.
const (
	solved = "solved"
	tried  = "tried"
)

// outcome is solved, tried, or empty for a student who never met the challenge.
func (c *challenge) outcome(member string) string {
	switch result, met := c.results[member]; {
	case result.Solved:
		return solved
	case met:
		return tried
	}
	return ""
}

// score is the sums of a student's row.
type score struct{ answered, right, solved int }

func (r *Report) scoreOf(s *student) (sum score) {
	for _, q := range r.questions {
		verdict := q.verdicts[s.id]
		if verdict.Choice != "" {
			sum.answered++
		}
		if verdict.Right {
			sum.right++
		}
	}
	for _, c := range r.challenges {
		if c.results[s.id].Solved {
			sum.solved++
		}
	}
	return sum
}

// mark gives a point for each right answer and each challenge solved.
func (s score) mark() int { return s.right + s.solved }

// outOf is the highest mark. A homework's is that of its whole lesson, however far anyone has got.
func (r *Report) outOf() (points int) {
	plan := r.Room.Lesson.Plan
	if plan == nil || !plan.OwnPace {
		return len(r.questions) + len(r.challenges)
	}
	for _, step := range plan.Steps {
		if step.IsQuestion() || step.Activity == lesson.Challenge {
			points++
		}
	}
	return points
}
