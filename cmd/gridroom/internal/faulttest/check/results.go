package check

import (
	"maps"
	"slices"
)

// Results is a host's report, as far as it can be checked.
type Results struct {
	Questions  []Question
	Challenges []Challenge
	Students   []Student
}

// Question is one that was revealed. In homework its ID is its step.
type Question struct {
	ID           uint64
	Answer       string
	Tally        map[string]int
	Votes, Right int
	Round        int
}

// Challenge counts the students who met a step, and who won it.
type Challenge struct{ Step, Students, Solved int }

// Student has an answer for each question, in order, and "" for none.
type Student struct {
	ID      string
	Answers []string
}

func (c *checker) isHomework() bool { return Look(c.Start, "lesson", "pace") == "own" }

// revealed is what the histories say of one question.
type revealed struct {
	answer any
	// scored is the tally of the last round that anyone voted in.
	tally, scored map[string]int
	// ballots has the votes that each member's answer may be from, the one that prevails first.
	ballots []map[string]ballot
}

// reveals calls found with each question that the room closed, in order.
func (c *checker) reveals(found func(id uint64, poll State)) {
	for seq := 1; seq < len(c.states); seq++ {
		before, now := PollOf(c.states[seq-1]), PollOf(c.states[seq])
		if poll, _ := c.states[seq]["poll"].(State); before.Open && now.ID == before.ID && !now.Open && poll["answer"] != nil {
			found(now.ID, poll)
		}
	}
}

func addVotes(sum map[string]int, tally any) map[string]int {
	shown, _ := tally.(State)
	for choice := range shown {
		if votes := number(shown, choice); votes > 0 {
			sum[choice] += votes
		}
	}
	return sum
}

// questions gathers a class's own, or for homework each student's first answer to each step.
func (c *checker) questions(groups []*checker) map[uint64]revealed {
	all := map[uint64]revealed{}
	if !c.isHomework() {
		c.reveals(func(id uint64, poll State) {
			ballots := []map[string]ballot{c.ballots[id]}
			if poll["first_tally"] != nil {
				ballots = append(ballots, c.ballots[c.firstRoundOf(id)])
			}
			tally := addVotes(map[string]int{}, poll["tally"])
			scored := tally
			if len(tally) == 0 {
				scored = addVotes(map[string]int{}, poll["first_tally"])
			}
			all[id] = revealed{poll["answer"], tally, scored, ballots}
		})
		return all
	}
	for _, group := range groups {
		answered := map[uint64]bool{}
		group.reveals(func(id uint64, poll State) {
			step := uint64(number(poll, "step"))
			if answered[step] {
				return
			}
			if answered[step] = true; all[step].tally == nil {
				tally := map[string]int{}
				all[step] = revealed{poll["answer"], tally, tally, []map[string]ballot{{}}}
			}
			addVotes(all[step].tally, poll["tally"])
			for member := range group.Start["roles"].(State) {
				if cast, voted := group.ballots[id][member]; voted {
					all[step].ballots[0][member] = cast
				}
			}
		})
	}
	return all
}

// allows reports whether a member's answer can be this choice.
func (r revealed) allows(member, choice string) bool {
	for _, round := range r.ballots {
		if choice != "" && round[member].allows(choice) {
			return true
		} else if !round[member].allows("") {
			return false
		}
	}
	return choice == ""
}

func (c *checker) checkResults(groups []*checker) {
	questions := c.questions(groups)
	if len(c.Results.Questions) != len(questions) {
		c.fail(ReportsAddUp, "the report has %d questions, and %d were revealed", len(c.Results.Questions), len(questions))
	}
	for i, got := range c.Results.Questions {
		want, votes := questions[got.ID], 0
		delete(questions, got.ID)
		for _, count := range want.scored {
			votes += count
		}
		got.Tally = maps.Clone(got.Tally)
		maps.DeleteFunc(got.Tally, func(_ string, count int) bool { return count == 0 })
		if got.Answer != want.answer || !maps.Equal(got.Tally, want.tally) || got.Votes != votes || got.Right != want.scored[got.Answer] {
			c.fail(ReportsAddUp, "the report says %+v of a question that had the answer %v and the tally %v", got, want.answer, want.tally)
		}
		chosen := map[string]int{}
		for _, student := range c.Results.Students {
			choice := student.Answers[i]
			if !want.allows(student.ID, choice) {
				c.fail(ReportsAddUp, "the report says that %s answered %q to question %d, which their votes do not bear out", student.ID, choice, got.ID)
			}
			if choice != "" {
				chosen[choice]++
				c.Answers++
			}
		}
		if got.Round < 2 && !maps.Equal(chosen, want.tally) {
			c.fail(ReportsAddUp, "the students' answers to question %d add up to %v, and its tally is %v", got.ID, chosen, want.tally)
		}
	}
	if want := c.challenges(groups); !slices.Equal(c.Results.Challenges, want) {
		c.fail(ReportsAddUp, "the report's challenges are %+v, and the groups' histories give %+v", c.Results.Challenges, want)
	}
	for _, challenge := range c.Results.Challenges {
		c.Solved += challenge.Solved
	}
}

// challenges counts, for each step, the students whose group met it and those whose group won it.
func (c *checker) challenges(groups []*checker) (all []Challenge) {
	won := map[int]map[string]bool{}
	for _, group := range groups {
		for _, state := range group.states {
			step := number(state, "lesson", "step")
			if state["challenge"] == nil {
				continue
			} else if won[step] == nil {
				won[step] = map[string]bool{}
			}
			for member := range state["roles"].(State) {
				if Look(c.Start, "roles", member, "role") != "host" {
					won[step][member] = won[step][member] || state["status"] == "won"
				}
			}
		}
	}
	for _, step := range slices.Sorted(maps.Keys(won)) {
		challenge := Challenge{Step: step, Students: len(won[step])}
		for _, solved := range won[step] {
			if solved {
				challenge.Solved++
			}
		}
		if challenge.Students > 0 {
			all = append(all, challenge)
		}
	}
	return all
}
