package judge

import (
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// compareEnding checks what a program says of how the game ended. The wording is
// its own, so all that can be wrong is to say nothing, or what it says of the other outcome.
func (j *Judge) compareEnding(v View) []Difference {
	status, frames := v.After.Status, v.Seen.Frames
	if status == engine.Playing {
		if v.Index == 0 && v.Frame(1) == nil {
			j.said[status] = transcript.Letters(v.Seen.Ending)
		}
		return nil
	}
	if j.console.Ending(status) == "" {
		return nil
	}
	other, outcome := engine.Won, "lost"
	if status == engine.Won {
		other, outcome = engine.Lost, "won"
	}
	d := Difference{Rules: v.Rules[:1], WantText: j.console.Ending(status), GotText: v.Seen.Ending}
	if status == engine.Won {
		// A program with the goal in the wrong place has no win to announce.
		d.Unless = []string{"start-board"}
	}
	said := v.Seen.Ending
	if len(v.Boards) > 0 && len(frames) > 0 {
		d.Want, d.Got = v.Boards[0], v.Board(0)
		said = frames[len(frames)-1].Before + said
	}
	words := transcript.Letters(said)
	saysOurs := strings.Contains(words, transcript.Letters(j.console.Ending(status)))
	saysOther := strings.Contains(said, j.console.Ending(other))
	onlyPrompts := len(frames) > 1 && v.Index > 1 && words == transcript.Letters(frames[1].Before)
	onlySaysGoodbye := len(v.Boards) > 0 && words == j.said[engine.Playing]
	switch {
	case saysOurs && !saysOther:
	case words == "" || onlyPrompts || onlySaysGoodbye:
		d.Detail = "The game is " + outcome + ", but your program ends without saying so."
		return []Difference{d}
	case saysOther || words == j.said[other]:
		d.Detail = "The game is " + outcome + ", but your program says the opposite."
		return []Difference{d}
	}
	if _, known := j.said[status]; !known {
		j.said[status] = words
	}
	return nil
}
