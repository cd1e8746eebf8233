package lesson

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/engine"
)

// languages name the fences that are code to show. Any other name is taken for a
// misspelt game, because showing that board as text could give its secrets away.
var languages = strings.Fields(`text txt plain plaintext console output sh shell bash diff json pseudocode
	c h cpp c++ cs csharp c# java kotlin go rust swift python py js javascript ts typescript ruby haskell racket scheme asm`)

// fence is a fenced block that has been closed.
type fence struct {
	// line is that of the opening mark, and names are the words after it, in lower case.
	line  int
	names []string
	body  string
}

// fenceOf fails for a fence that runs on into later steps.
func fenceOf(b block) (fence, *Mistake) {
	node := b.node.(*ast.FencedCodeBlock)
	opening := strings.TrimFunc(b.written[0], isBlank)
	mark := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	body := b.written[1:min(1+node.Lines().Len(), len(b.written))]
	opensAnother := func(line string) bool {
		rest, marked := strings.CutPrefix(strings.TrimFunc(line, isBlank), mark)
		return marked && mark[0] == '`' && strings.Trim(rest, "`") != ""
	}
	if len(body)+1 == len(b.written) || slices.ContainsFunc(body, opensAnother) {
		return fence{}, &Mistake{Line: b.line, Message: fmt.Sprintf("this fence is not closed: end it with a line of %.10s", mark)}
	}
	return fence{b.line, strings.FieldsFunc(strings.ToLower(opening[len(mark):]), isBlank), strings.Join(body, "\n")}, nil
}

func (g Games) find(name string) engine.Game {
	for _, game := range g.All {
		if game.Info().Name == name {
			return game
		}
	}
	return nil
}

// checkCode finds a board among the fences that name no game.
func (g Games) checkCode(f fence) *Mistake {
	var names []string
	for _, game := range g.All {
		name := game.Info().Name
		names = append(names, name)
		if len(f.names) > 0 || strings.TrimSpace(f.body) == "" {
			continue
		}
		if _, err := game.New(engine.Setup{Level: f.body, MaxSide: g.MaxSide}); err == nil {
			return &Mistake{Line: f.line, Message: fmt.Sprintf("this looks like a board: begin it with ```%s, or with ```text to show it as it is", name)}
		}
	}
	if len(f.names) == 0 || slices.Contains(languages, f.names[0]) {
		return nil
	}
	return &Mistake{Line: f.line, Message: fmt.Sprintf("there is no game called %.40q: choose from %s, or text to show code", f.names[0], strings.Join(names, ", "))}
}

var levelPlace = regexp.MustCompile(`(?s)^line (\d+), column (\d+): (.*)`)

// board reads a game's fence: level text, or the id of a built-in level after
// the game's name, or neither for the assignment's own board.
func (g Games) board(game engine.Game, f fence) (Board, engine.State, *Mistake) {
	setup, written := engine.Setup{MaxSide: g.MaxSide}, strings.TrimFunc(f.body, isBlank) != ""
	if written {
		// With as many lines before it as in the lesson, its errors count lines as the lesson does.
		setup.Level = strings.Repeat("\n", f.line) + f.body
	}
	if len(f.names) > 1 {
		level, err := builtIn(game.Info(), strings.Join(f.names[1:], "-"))
		if err == nil && written {
			err = fmt.Errorf("expected either the name of a built-in level or a board, found both")
		}
		if err != nil {
			return Board{}, engine.State{}, &Mistake{Line: f.line, Message: err.Error()}
		}
		setup.Level, setup.Options = level.Level, level.Options
	}
	position, err := game.New(setup)
	if err != nil {
		mistake := &Mistake{Line: f.line, Message: err.Error()}
		if place := levelPlace.FindStringSubmatch(mistake.Message); place != nil {
			line, _ := strconv.Atoi(place[1]) // The pattern took digits.
			mistake.Column, _ = strconv.Atoi(place[2])
			mistake.Line, mistake.Message = max(line, f.line), place[3]
		}
		return Board{}, position, mistake
	}
	// Clean text fixes a map that was rolled. It pads short rows, though, and what is stored must stay bounded.
	level := game.Level(position)
	if written && len(level) > 4*len(f.body) {
		level = f.body
	}
	return Board{Game: position.Game, Level: level, Secrets: position.HasSecrets()}, position, nil
}

func builtIn(info engine.Info, id string) (engine.LevelInfo, error) {
	var ids []string
	for _, level := range info.Levels {
		if level.ID == id {
			return level, nil
		}
		ids = append(ids, level.ID)
	}
	return engine.LevelInfo{}, fmt.Errorf("%s has no built-in level %.40q: choose from %s", info.Name, id, strings.Join(ids, ", "))
}
