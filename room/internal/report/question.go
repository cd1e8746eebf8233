// Package report says what a class got wrong: to its hosts as totals, or with names
// if the room was made so, and to each student as their own answers.
//
// Nothing is stored for it but each round's answers, on the event that ends the
// round. So it serves rooms of any release, as far back as their history goes.
package report

import (
	"maps"

	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/question"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/view"
)

// Question is a revealed poll, with the board that it was about.
type Question struct {
	poll  model.Poll
	game  string
	scene question.Picture
	// chosen is each member's last answer, and names are theirs if they were kept.
	chosen, names map[string]string
}

// NewQuestion is a revealed poll on a position, as yet with nobody's answer.
func NewQuestion(games rules.Games, position engine.State, poll model.Poll) Question {
	_, command, _ := games.Parse(position, poll.Command) // It was asked, so it parses.
	return Question{
		poll: poll, game: position.Game, scene: question.Scene(position, command, poll.Mark),
		chosen: map[string]string{}, names: map[string]string{},
	}
}

func (q *Question) note(answers *model.Answers) {
	if answers == nil {
		return
	}
	for choice, members := range answers.Voters {
		for _, member := range members {
			q.chosen[member] = choice
		}
	}
	maps.Copy(q.names, answers.Names)
}

// score is how a question went.
type score struct {
	votes, right int
	// wrong is the commonest wrong answer, the first of equals, and has wrongVotes.
	wrong      string
	wrongVotes int
}

func (q *Question) scoreOf(tally map[string]int) score {
	s := score{right: tally[q.poll.Answer]}
	for _, choice := range q.poll.Choices {
		s.votes += tally[choice]
		if choice != q.poll.Answer && tally[choice] > s.wrongVotes {
			s.wrong, s.wrongVotes = choice, tally[choice]
		}
	}
	return s
}

// score is that of the last round that anyone voted in.
func (q *Question) score() score {
	if last := q.scoreOf(q.poll.Tally); last.votes > 0 {
		return last
	}
	return q.scoreOf(q.poll.FirstTally)
}

// share is the part of the votes that was right. No votes are better than any.
func (s score) share() float64 {
	if s.votes == 0 {
		return 2
	}
	return float64(s.right) / float64(s.votes)
}

func (q *Question) label(choice string) string { return question.Label(q.poll.Labels, choice) }

func (q *Question) doc() view.Doc {
	doc, board := view.Poll(&q.poll), view.Picture(q.scene)
	board["game"], doc["board"] = q.game, board
	return doc
}
