package lesson

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"gridroom/engine"
	"gridroom/room/internal/markdown"
)

// fence is a fenced block.
type fence struct {
	// line is that of the opening mark, and indent the column before it.
	line, indent int
	// mark opens the block, and closer is the line that ends it, or empty if none does.
	mark, closer string
	// info is all that follows the mark, and name and rest are its words, in lower case.
	info, name string
	rest       []string
	body       []string
}

func (r *reader) fenceOf(block *ast.FencedCodeBlock) fence {
	source, span := r.doc.Source, r.doc.Span(block)
	f := fence{line: span.First, body: slices.Collect(strings.Lines(string(block.Lines().Value(source))))}
	f.name, f.rest = markdown.FenceName(block, source)
	opening := r.doc.Written(f.line)
	f.indent = strings.IndexAny(opening, "`~")
	opening = opening[f.indent:]
	f.mark = opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	f.info = strings.TrimSpace(opening[len(f.mark):])
	if last := f.line + len(f.body) + 1; last <= span.Last {
		f.closer = strings.TrimSpace(r.doc.Written(last))
	}
	return f
}

// isOpen reports whether the fence runs on into later steps: to the end, or over the opening of another.
func (f fence) isOpen() bool {
	return f.closer == "" || slices.ContainsFunc(f.body, func(line string) bool {
		rest, marked := strings.CutPrefix(strings.TrimSpace(line), f.mark)
		return marked && f.mark[0] == '`' && strings.Trim(rest, "`") != ""
	})
}

func (f fence) isEmpty() bool { return strings.TrimSpace(strings.Join(f.body, "")) == "" }

func (g Games) find(name string) engine.Game {
	for _, game := range g.All {
		if strings.EqualFold(game.Info().Name, name) {
			return game
		}
	}
	return nil
}

// gameOf returns the game whose board a fence holds, or nil.
func (r *reader) gameOf(block *ast.FencedCodeBlock) engine.Game {
	name, _ := markdown.FenceName(block, r.doc.Source)
	return r.games.find(name)
}

// fence takes a board out of the text, and leaves code in it.
func (r *reader) fence(block *ast.FencedCodeBlock) {
	f, game := r.fenceOf(block), r.gameOf(block)
	switch {
	case f.isOpen():
		r.fail(f.line, "this fence is not closed: end it with a line of %.10s, indented as its first is", f.mark)
		r.board = -1
	case game == nil && !r.failed(r.games.checkCode(f)):
		return
	case game == nil:
		r.board = -1
	case r.boardLine != 0:
		r.fail(f.line, `this step already has a board, on line %d: begin another step with "##"`, r.boardLine)
	default:
		r.takeBoard(game, f)
	}
	r.anyFence = true
	r.doc.Remove(block)
}

func (r *reader) takeBoard(game engine.Game, f fence) {
	board, position, mistake := r.games.board(game, f)
	r.board, r.position, r.boardLine = -1, position, f.line
	if mistake != nil && f.mark[0] == '~' && len(f.closer) > len(f.mark) {
		message := "this row of tildes closes the board's fence, which is made of tildes too: use ``` above and below the board"
		mistake = &Mistake{Line: f.line + len(f.body) + 1, Message: message}
		r.lost = true
	}
	if !r.failed(mistake) {
		r.board, r.lesson.Boards = len(r.lesson.Boards), append(r.lesson.Boards, board)
	}
}

// privateInfo matches the fences that other tools fold away or leave out. Pandoc writes a comment in one that is marked "{=html}".
var privateInfo = regexp.MustCompile(`(?:^|^ad-|[{. ])(?:` + foldedName + `|(?i:note))(?:[\s}]|$)|\{=|<!--|(?i:(?:include|echo) ?= ?f)`)

// solutionMark matches the comments with which marking tools have a solution cut out of the code that students get.
var solutionMark = regexp.MustCompile(`^\W*(?:BEGIN|START) (?:SOLUTION|HIDDEN TESTS)\W*$`)

// checkCode finds what may be private among the fences that name no game. Showing a
// board as text could give its secrets away, so that has to be asked for by name.
func (g Games) checkCode(f fence) *Mistake {
	var names []string
	for _, game := range g.All {
		names = append(names, game.Info().Name)
	}
	board, _ := g.findBoard(f.body, !markdown.IsLanguage(f.name))
	if words := strings.Fields(strings.Join(f.body, "")); f.name == "" && len(words) > 0 && g.find(words[0]) != nil && len(words) <= 2 {
		board = g.find(words[0]).Info().Name // The game's name has slipped to the line below.
	}
	unknown := f.name != "" && !markdown.IsLanguage(f.name)
	var message string
	switch {
	case privateInfo.MatchString(f.info) || slices.ContainsFunc(f.body, solutionMark.MatchString):
		message = shownToAll
	case markdown.IsPlain(f.name):
		return nil
	case unknown && (f.isEmpty() || slices.ContainsFunc(names, func(name string) bool { return oneSlipApart(f.name, name) })):
		message = fmt.Sprintf("there is no game called %.40q: choose from %s, or text to show code", f.name, strings.Join(names, ", "))
	case board != "":
		message = fmt.Sprintf("this looks like a board: begin it with ```%s, or with ```text to show it as it is", board)
	case slices.Contains(activities, f.name):
		message = fmt.Sprintf(`an activity needs no fence: write it on one line, as "%s:" and the rest`, f.name)
	default:
		return nil
	}
	return &Mistake{Line: f.line, Message: message}
}

var (
	levelPlace = regexp.MustCompile(`(?s)^line (\d+)(?:, column (\d+))?: (.*)`)
	levelLines = regexp.MustCompile(`\blines? \d+(?: to \d+)?`)
	number     = regexp.MustCompile(`\d+`)
)

// board reads a game's fence: level text, or the id of a built-in level after
// the game's name, or neither for the assignment's own board.
func (g Games) board(game engine.Game, f fence) (Board, engine.State, *Mistake) {
	setup, body := engine.Setup{MaxSide: g.MaxSide}, strings.Join(f.body, "")
	if !f.isEmpty() {
		setup.Level = body
	}
	if len(f.rest) > 0 {
		level, err := builtIn(game.Info(), strings.Join(f.rest, "-"))
		if err == nil && !f.isEmpty() {
			err = errors.New("expected either the name of a built-in level or a board, found both")
		}
		if err != nil {
			return Board{}, engine.State{}, &Mistake{Line: f.line, Message: err.Error()}
		}
		setup.Level, setup.Options = level.Level, level.Options
	}
	position, err := game.New(setup)
	if err != nil {
		return Board{}, position, f.mistakeIn(err)
	}
	// Clean text fixes a map that was rolled. It pads short rows, though, and what is stored must stay bounded.
	level := game.Level(position)
	if !f.isEmpty() && len(level) > 4*len(body) {
		level = body
	}
	return Board{Game: position.Game, Level: level, Secrets: position.HasSecrets()}, position, nil
}

// mistakeIn turns a game's error, which counts from the top left of the level, into one that counts as the lesson does.
func (f fence) mistakeIn(err error) *Mistake {
	mistake := &Mistake{Line: f.line}
	mistake.Message = levelLines.ReplaceAllStringFunc(err.Error(), func(place string) string {
		return number.ReplaceAllStringFunc(place, func(digits string) string {
			line, _ := strconv.Atoi(digits)
			return strconv.Itoa(f.line + line)
		})
	})
	if place := levelPlace.FindStringSubmatch(mistake.Message); place != nil {
		mistake.Line, _ = strconv.Atoi(place[1]) // The pattern took digits.
		mistake.Message = place[3]
		if column, err := strconv.Atoi(place[2]); err == nil {
			mistake.Column = f.indent + column
		}
	}
	return mistake
}

func builtIn(info engine.Info, id string) (engine.LevelInfo, error) {
	var ids []string
	for _, level := range info.Levels {
		if strings.EqualFold(level.ID, id) {
			return level, nil
		}
		ids = append(ids, level.ID)
	}
	return engine.LevelInfo{}, fmt.Errorf("%s has no built-in level %.40q: choose from %s", info.Name, id, strings.Join(ids, ", "))
}
