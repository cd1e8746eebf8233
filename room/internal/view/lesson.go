package view

import (
	"gridroom/room/internal/lesson"
	"gridroom/room/internal/model"
)

func sameLesson(a, b View) bool {
	was, now := a.State.Lesson, b.State.Lesson
	return was.Progress == now.Progress && was.Results[was.Step] == now.Results[now.Step] && a.State.NextInLesson() == b.State.NextInLesson()
}

// renderLesson lists the step on show, and nothing of any other. Hosts fetch the notes apart.
func renderLesson(v View, doc Doc) {
	place := v.State.Lesson
	if place.Plan == nil {
		return
	}
	shown := Step(place.Current())
	shown["title"] = place.Plan.Title
	shown["step"], shown["steps"] = place.Step, len(place.Plan.Steps)
	shown["pace"] = "class"
	if place.Plan.OwnPace {
		shown["pace"] = "own"
	}
	if v.State.Kind() == model.StudentRoom {
		shown["reached"] = place.Reached
	}
	setIf(shown, "next", string(v.State.NextInLesson()))
	doc["lesson"] = shown
	if v.State.InChallenge() {
		doc["challenge"] = Doc{"edits": place.Edits, "moves": place.Moves, "solved": place.Results[place.Step].Solved}
	}
}

// Step is what the class sees of a step while it is on show.
func Step(step lesson.Step) Doc {
	shown := Doc{"heading": step.Heading, "text": step.Text, "heading_html": step.HeadingHTML, "html": step.HTML}
	setIf(shown, "activity", step.Activity)
	limits := Doc{}
	for name, limit := range map[string]*int{"edits": step.Limits.Edits, "moves": step.Limits.Moves} {
		if limit != nil {
			limits[name] = *limit
		}
	}
	if len(limits) > 0 {
		shown["limits"] = limits
	}
	return shown
}
