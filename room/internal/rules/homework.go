package rules

import (
	"gridroom/room/internal/model"
	"gridroom/room/protocol"
)

const (
	// homeworkID is the id of a homework's one breakout.
	homeworkID = 1
	// maxHomework bounds the rooms that a link can make without a create key.
	maxHomework = 2000
)

// beginHomework gives a student their own room. The class is not told who has begun.
func (t *Turn) beginHomework() *protocol.Error {
	switch {
	case !t.State.Breakout.Open:
		return errHomeworkClosed
	case t.State.GroupOf[t.By.ID] != 0:
		return nil
	case len(t.State.Groups) >= maxHomework:
		return protocol.Errorf(protocol.Full, "this homework is full: it holds %d students", maxHomework)
	}
	return t.addGroup()
}

var errHomeworkClosed = refuse("this homework has been closed")

// reopenHomework keeps the breakout's id, and so everyone's work.
func (t *Turn) reopenHomework() *protocol.Error {
	if !t.State.Breakout.Open {
		t.change().Breakout = &model.Breakout{ID: homeworkID, Size: 1, Open: true}
	}
	return nil
}

// answer reveals a homework's question at its first vote, which is the one that counts.
func (t *Turn) answer(choice string) {
	poll := *t.State.Poll
	t.reveal(poll, map[string]string{t.By.ID: choice})
	if poll.Step != 0 && t.State.Unanswered(poll.Step) {
		t.study().Results = map[int]model.Result{poll.Step: {Choice: choice}}
	}
}

// checkAnswered keeps a student from trying a question out on an earlier step's
// board, or on the class's, whose seat is free once the teacher has left.
func (t *Turn) checkAnswered() *protocol.Error {
	if t.State.SetsHomework() {
		return refuse("homework is played on each student's own board")
	}
	if reached := t.State.Study.Progress.Reached; t.State.Unanswered(reached) {
		return refuse("the board waits until you have answered the question of step %d", reached)
	}
	return nil
}
