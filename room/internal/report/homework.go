package report

import (
	"gridroom/room/internal/coursework"
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/rules"
)

// Homework returns the lesson's questions that any of the works has answered, with
// those answers. Given one student's work, it therefore tells of no later step.
func Homework(games rules.Games, taught *lesson.Lesson, works []coursework.Work) (questions []Question) {
	for step := 1; taught != nil && step <= len(taught.Steps); step++ {
		var q *Question
		for _, work := range works {
			choice := work.Results[step].Choice
			if choice == "" {
				continue
			}
			if q == nil {
				poll, position, refusal := games.StepQuestion(taught, step)
				if refusal != nil {
					break
				}
				poll.ID, poll.Played, poll.Tally = uint64(step), poll.Command, map[string]int{}
				for _, choice := range poll.Choices {
					poll.Tally[choice] = 0
				}
				q = new(NewQuestion(games, position, poll))
			}
			for _, student := range work.Members {
				q.poll.Tally[choice]++
				q.chosen[student.ID], q.names[student.ID] = choice, student.Name
			}
		}
		if q != nil {
			questions = append(questions, *q)
		}
	}
	return questions
}
