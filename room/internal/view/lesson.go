package view

import "gridroom/room/internal/lesson"

func sameLesson(a, b View) bool {
	x, y := a.State.Study, b.State.Study
	return x.Progress == y.Progress && x.Results[x.Progress.Step] == y.Results[y.Progress.Step] && a.State.Next() == b.State.Next()
}

// renderLesson lists the step on show, and nothing of any other. Hosts fetch the notes apart.
func renderLesson(v View, doc Doc) {
	taught, study := v.State.Lesson(), v.State.Study
	if taught == nil {
		return
	}
	shown := Step(v.State.Step())
	shown["title"], shown["step"], shown["steps"], shown["pace"] = taught.Title, study.Progress.Step, len(taught.Steps), "class"
	if taught.OwnPace {
		shown["pace"] = "own"
	}
	setIf(shown, "next", v.State.Next())
	setIf(shown, "reached", study.Progress.Reached)
	doc["lesson"] = shown
	if v.State.InChallenge() {
		doc["challenge"] = Doc{"edits": study.Progress.Edits, "moves": study.Progress.Moves, "solved": study.Results[study.Progress.Step].Solved}
	}
}

// Step is what the class sees of a step while it is on show.
func Step(step lesson.Step) Doc {
	shown := Doc{"heading": step.Heading, "text": step.Text}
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
