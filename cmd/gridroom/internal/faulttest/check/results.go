package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Results is a host's report, as far as it can be checked.
type Results struct {
	Questions  []Question
	Challenges []Challenge
	Students   []Student
	Incomplete bool
}

// Question is one that was revealed. A lesson's step is one question, however often it was asked.
type Question struct {
	ID           uint64
	Step         int
	Answer       string
	Tally        map[string]int
	Votes, Right int
}

// Challenge counts the students who met a step, and who won it.
type Challenge struct{ Step, Students, Solved int }

// Student has an answer for each question, in order, and "" for none.
type Student struct {
	ID      string
	Answers []string
}

func (c *checker) isHomework() bool { return Look(c.Start, "lesson", "pace") == "own" }

// questionKey is a lesson's step, or else the poll that a host improvised.
type questionKey struct {
	step int
	poll uint64
}

func keyOf(step int, poll uint64) questionKey {
	if step != 0 {
		return questionKey{step: step}
	}
	return questionKey{poll: poll}
}

// revealed is what the histories say of one question.
type revealed struct {
	answer any
	// askings are in order. Homework has one, made of each student's first.
	askings []asking
	// tally is what the rooms showed, or nil if a second vote or a second asking means that the report's may differ.
	tally map[string]int
}

// asking has the ballots of each round, by member, the round that prevails first.
type asking []map[string]ballot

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

// questions gathers a class's own.
func (c *checker) questions() map[questionKey]revealed {
	all := map[questionKey]revealed{}
	c.reveals(func(id uint64, poll State) {
		key, rounds := keyOf(number(poll, "step"), id), asking{c.ballots[id]}
		if poll["first_tally"] != nil {
			rounds = append(rounds, c.ballots[c.firstRoundOf(id)])
		}
		question := revealed{answer: poll["answer"], askings: append(all[key].askings, rounds)}
		if len(question.askings) == 1 && len(rounds) == 1 {
			question.tally = addVotes(map[string]int{}, poll["tally"])
		}
		all[key] = question
	})
	return all
}

// homeworkQuestions gathers each student's first answer to each step.
func homeworkQuestions(groups []*checker) map[questionKey]revealed {
	all := map[questionKey]revealed{}
	for _, group := range groups {
		answered := map[questionKey]bool{}
		group.reveals(func(id uint64, poll State) {
			key := keyOf(number(poll, "step"), id)
			if answered[key] {
				return
			}
			answered[key] = true
			if all[key].tally == nil {
				all[key] = revealed{answer: poll["answer"], askings: []asking{{{}}}, tally: map[string]int{}}
			}
			addVotes(all[key].tally, poll["tally"])
			maps.Copy(all[key].askings[0][0], group.ballots[id])
		})
	}
	return all
}

// allows reports whether a member's last choice in an asking can be this one, or with "" none.
func (a asking) allows(member, choice string) bool {
	for _, round := range a {
		if choice != "" && round[member].allows(choice) {
			return true
		} else if !round[member].allows("") {
			return false
		}
	}
	return choice == ""
}

// allows reports whether a member's answer can be this choice. One who did not choose at
// first may have seen the answer then, and has none, or may have been away, and counts later.
func (r revealed) allows(member, choice string) bool {
	for _, asked := range r.askings {
		if asked.allows(member, choice) {
			return true
		} else if !asked.allows(member, "") {
			return false
		}
	}
	return false
}

// checkAnswers holds a question's answers, by member, to the votes of everyone who cast any.
func (c *checker) checkAnswers(key questionKey, want revealed, answers map[string]string) {
	members := slices.Collect(maps.Keys(answers))
	for _, round := range slices.Concat(want.askings...) {
		members = slices.AppendSeq(members, maps.Keys(round))
	}
	slices.Sort(members)
	for _, member := range slices.Compact(members) {
		if !want.allows(member, answers[member]) {
			c.fail(ReportsAddUp, "the report says that %s answered %q to %+v, which their votes do not bear out", member, answers[member],
				key)
		}
	}
}

func (c *checker) checkQuestion(column int, want revealed) {
	got := c.Results.Questions[column]
	answers, chosen, votes := map[string]string{}, map[string]int{}, 0
	for _, student := range c.Results.Students {
		if choice := student.Answers[column]; choice != "" {
			answers[student.ID] = choice
			chosen[choice]++
			votes++
		}
	}
	c.Answers += votes
	c.checkAnswers(keyOf(got.Step, got.ID), want, answers)
	got.Tally = maps.Clone(got.Tally)
	maps.DeleteFunc(got.Tally, func(_ string, count int) bool { return count == 0 })
	if !maps.Equal(got.Tally, chosen) || got.Votes != votes || got.Right != chosen[got.Answer] {
		c.fail(ReportsAddUp, "the report says %+v of a question whose students' answers add up to %v", got, chosen)
	}
	if got.Answer != want.answer || want.tally != nil && !maps.Equal(got.Tally, want.tally) {
		c.fail(ReportsAddUp, "the report says %+v of a question that had the answer %v and the tally %v", got, want.answer, want.tally)
	}
}

func (c *checker) checkResults(groups []*checker) {
	questions := c.questions()
	if c.isHomework() {
		questions = homeworkQuestions(groups)
	}
	for column, got := range c.Results.Questions {
		key := keyOf(got.Step, got.ID)
		if want, found := questions[key]; found {
			c.checkQuestion(column, want)
		} else {
			c.fail(ReportsAddUp, "the report has %+v once more than it was revealed", key)
		}
		delete(questions, key)
	}
	// A step that nobody answered may have been only rehearsed, and so be left out.
	for key, want := range questions {
		if key.step == 0 || len(want.tally) > 0 {
			c.fail(ReportsAddUp, "the report lacks %+v, which was revealed", key)
		}
		c.checkAnswers(key, want, nil)
	}
	if want := c.challenges(groups); !slices.Equal(c.Results.Challenges, want) {
		c.fail(ReportsAddUp, "the report's challenges are %+v, and the groups' histories give %+v", c.Results.Challenges, want)
	}
	for _, challenge := range c.Results.Challenges {
		c.Solved += challenge.Solved
	}
}

// neverSentOff reports whether a group is of a breakout that a failover took back. A node that had
// yet to notice may have made its room, but in the class's history nobody was sent there.
func (c *checker) neverSentOff(group *checker) bool {
	if len(c.Failovers) == 0 || c.isHomework() {
		return false
	}
	return !slices.ContainsFunc(c.states, func(state State) bool {
		return strings.HasPrefix(group.Code, fmt.Sprintf("%s.%d.", c.Code, number(state, "breakout", "id")))
	})
}

// challenges counts, for each step, the students whose group met it and those whose group won it.
func (c *checker) challenges(groups []*checker) (all []Challenge) {
	won := map[int]map[string]bool{}
	for _, group := range slices.DeleteFunc(slices.Clone(groups), c.neverSentOff) {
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
