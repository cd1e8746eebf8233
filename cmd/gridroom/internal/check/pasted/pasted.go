// Package pasted compares a run that a student pastes into the browser. It is
// given only text: the server never runs anyone's program.
package pasted

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

type side struct {
	Board transcript.Board `json:"board,omitempty"`
	Text  string           `json:"text,omitempty"`
}

// step is one board of the game. A lost life has two.
type step struct {
	// Number counts commands from 1; the start is 0.
	Number   int              `json:"number"`
	Command  string           `json:"command"`
	Expected side             `json:"expected"`
	Got      side             `json:"got"`
	Ground   transcript.Board `json:"ground"`
}

type difference struct {
	Rule    engine.Rule `json:"rule"`
	Message string      `json:"message"`
}

// comparison has the steps up to the first difference, which is in the last of them.
type comparison struct {
	Steps      []step      `json:"steps"`
	Difference *difference `json:"difference,omitempty"`
}

// Compare answers a request's JSON. An error is the request's fault, and says why.
func Compare(games []engine.Game, request []byte) ([]byte, error) {
	var paste struct{ Game, Input, Output string }
	if json.Unmarshal(request, &paste) != nil {
		return nil, errors.New(`the request must be a JSON object with "game", "input" and "output", all text`)
	}
	i := slices.IndexFunc(games, func(game engine.Game) bool { return game.Info().Name == paste.Game })
	if i < 0 {
		return nil, fmt.Errorf("there is no game %.40q", paste.Game)
	}
	j, err := judge.New(games[i])
	if err != nil {
		return nil, err
	}
	c, err := j.Parse(transcript.Clean(strings.TrimPrefix(paste.Input, "\uFEFF")))
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(paste.Output) == "" {
		return nil, errors.New("paste what your program printed, too")
	}
	return json.Marshal(compare(games[i].Info(), j.Compare(c, paste.Output)))
}

func compare(info engine.Info, verdict judge.Verdict) (c comparison) {
	frames, d := verdict.Seen.Frames, verdict.Difference
	for number, played := range verdict.Steps {
		at := step{Number: number, Command: played.Command, Ground: played.After.Rows}
		if d != nil && number == d.Step {
			rule, _ := info.Rule(judge.RuleID(d.Rules[0]))
			at.Expected, at.Got = side{d.Want, d.WantText}, side{d.Got, strings.TrimSpace(d.GotText)}
			return comparison{append(c.Steps, at), &difference{rule, d.Detail}}
		}
		if len(played.Boards) == 0 {
			at.Expected.Text, at.Got.Text = "The game ends.", strings.TrimSpace(verdict.Seen.Ending)
			c.Steps = append(c.Steps, at)
		}
		for range played.Boards {
			// Where they agree, only the program's board shows the mines that a game's end reveals.
			at.Expected.Board, at.Got.Board, frames = frames[0].Board, frames[0].Board, frames[1:]
			c.Steps = append(c.Steps, at)
		}
	}
	return c
}
