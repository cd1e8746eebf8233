// Package pasted compares a run that a student pastes into the browser. It is
// given only text: the server never runs anyone's program.
package pasted

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// maxSide bounds the work of one request.
const maxSide = 60

type paste struct{ Game, Level, Input, Output string }

type side struct {
	Board transcript.Board `json:"board,omitempty"`
	// Cells takes the place of Board in a lecturer's own game.
	Cells [][]string `json:"cells,omitempty"`
	Text  string     `json:"text,omitempty"`
}

func sideOf(board transcript.Board, text string) side {
	if board.IsWide() {
		return side{Cells: board.Cells(), Text: text}
	}
	return side{Board: board, Text: text}
}

// step is one board of the game. A lost life has two.
type step struct {
	// Number counts commands from 1; the start is 0.
	Number   int              `json:"number"`
	Command  string           `json:"command"`
	Expected side             `json:"expected"`
	Got      side             `json:"got"`
	Ground   transcript.Board `json:"ground,omitempty"`
}

type difference struct {
	Rule    engine.Rule `json:"rule"`
	Message string      `json:"message"`
}

// comparison has the steps up to the first difference, which is in the last of them.
type comparison struct {
	Steps      []step      `json:"steps"`
	Difference *difference `json:"difference,omitempty"`
	// Level is the title of the built-in level that the output was found to start from.
	Level string `json:"level,omitempty"`
}

// Finder looks a game up by its name.
type Finder func(name string) (check.Subject, error)

// Among finds built-in games.
func Among(games []check.Game) Finder {
	return func(name string) (check.Subject, error) {
		if game, known := check.Find(games, name); known {
			return game, nil
		}
		return nil, fmt.Errorf("there is no game %.40q", name)
	}
}

// Compare answers a request's JSON. An error is the request's fault, and says why.
func Compare(find Finder, request []byte) ([]byte, error) {
	var p paste
	if json.Unmarshal(request, &p) != nil {
		return nil, errors.New(`the request must be a JSON object with "game", "input", "output" and any "level", all text`)
	}
	game, err := find(p.Game)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(p.Level) == "" {
		p.Level = ""
	} else if _, err := levelText(game, engine.Setup{Level: p.Level, MaxSide: maxSide}); err != nil {
		return nil, fmt.Errorf("the level cannot be read: %w", err)
	}
	c, err := compare(game, p)
	_, builtIn := game.(engine.Game)
	// The input of a lecturer's game has its own level, unless it was left out.
	if p.Level == "" && !startsRight(c, err) && (builtIn || err != nil) {
		if found, ok := onBuiltInLevel(game, p); ok {
			return json.Marshal(found)
		}
	}
	if err != nil {
		return nil, err
	}
	if p.Level == "" && !startsRight(c, nil) && builtIn {
		c.Difference.Message += " If it plays another level than the assignment's, give that level too."
	}
	return json.Marshal(c)
}

// levelText is a level as its game writes it. A lecturer's game takes whatever is typed.
func levelText(game check.Subject, setup engine.Setup) (string, error) {
	rules, builtIn := game.(engine.Game)
	if !builtIn {
		return setup.Level, nil
	}
	start, err := rules.New(setup)
	if err != nil {
		return "", err
	}
	return rules.Level(start), nil
}

func startsRight(c comparison, err error) bool {
	return err == nil && (c.Difference == nil || len(c.Steps) > 1)
}

// onBuiltInLevel compares a run that starts from exactly one of the levels that rooms
// offer, as a game that is taken home often does.
func onBuiltInLevel(game check.Subject, p paste) (comparison, bool) {
	for _, level := range game.Info().Levels {
		text, err := levelText(game, engine.Setup{Level: level.Level, Options: level.Options})
		if level.Level == "" || err != nil {
			continue
		}
		p.Level = text
		if c, err := compare(game, p); startsRight(c, err) {
			c.Level = level.Title
			return c, true
		}
	}
	return comparison{}, false
}

func compare(game check.Subject, p paste) (comparison, error) {
	assignment, err := game.Open(p.Level)
	if err != nil {
		return comparison{}, err
	}
	j := judge.New(assignment)
	c, err := j.Parse(transcript.Clean(strings.TrimPrefix(p.Input, "\uFEFF")), p.Output)
	if err != nil {
		return comparison{}, err
	}
	if strings.TrimSpace(p.Output) == "" {
		return comparison{}, errors.New("paste what your program printed, too")
	}
	verdict := j.Compare(c, p.Output)
	// A lecturer's program says itself how many boards there may be.
	if _, builtIn := game.(engine.Game); builtIn && verdict.Difference == nil {
		verdict.Difference = unread(verdict, assignment)
	}
	return stepThrough(game.Info(), verdict), nil
}

// unread is the difference of an output that has boards which no command accounts for.
// Nothing is known of them, so the run cannot be passed.
func unread(verdict judge.Verdict, console judge.Console) *judge.Difference {
	read, last := judge.CountBoards(verdict.Steps), verdict.Last()
	extra := verdict.Seen.Frames[min(read, len(verdict.Seen.Frames)):]
	isOver := last.After.Status != engine.Playing || slices.Contains(console.Closing(), strings.ToLower(last.Command))
	if len(extra) == 0 || len(extra) == 1 && isOver && isLastLook(extra[0].Board, verdict) {
		return nil
	}
	d := &judge.Difference{
		Step: len(verdict.Steps), Rules: []string{judge.InputEnds}, Got: extra[0].Board, WantText: "No more boards.",
		Detail: "Your output has more boards than your input accounts for, and those were not compared. " +
			"Paste everything that you typed. If you have, your program goes on when its input ends.",
	}
	if isOver {
		d.Rules = []string{"game-over"}
		d.Detail = "The game is over, but your output has more boards."
	}
	return d
}

// isLastLook reports whether a board only shows how the game ended, which some programs add.
func isLastLook(board transcript.Board, verdict judge.Verdict) bool {
	end := verdict.Last().After
	return slices.Equal(board.Find(end.Pieces[engine.Player].Glyph[0]), []engine.Cell{judge.Player(end)})
}

// stepThrough lists the boards on which the two agree, and then the first on which they do not.
func stepThrough(info engine.Info, verdict judge.Verdict) (c comparison) {
	frames, d := verdict.Seen.Frames, verdict.Difference
	var at step
	for number, played := range verdict.Steps {
		at = step{Number: number, Command: played.Command, Ground: sideOf(played.After.Rows, "").Board}
		if d != nil && number == d.Step {
			break
		}
		same := at
		if len(played.Boards) == 0 {
			same.Expected.Text, same.Got.Text = "The game ends.", strings.TrimSpace(verdict.Seen.Ending)
			if played.After.Status == engine.Playing {
				same.Expected.Text, same.Got.Text = "No board.", "No board."
			}
			c.Steps = append(c.Steps, same)
		}
		for range played.Boards {
			// Where they agree, only the program's board shows the mines that a game's end reveals.
			same.Expected, same.Got = sideOf(frames[0].Board, ""), sideOf(frames[0].Board, "")
			frames = frames[1:]
			c.Steps = append(c.Steps, same)
		}
	}
	if d != nil {
		rule, _ := judge.FindRule(info, d.Rules[0])
		at.Expected, at.Got = sideOf(d.Want, d.WantText), sideOf(d.Got, strings.TrimSpace(d.GotText))
		c.Steps = append(c.Steps, at)
		c.Difference = &difference{rule, d.Detail}
	}
	return c
}
