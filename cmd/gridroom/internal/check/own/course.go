// Package own is the part of the checker for a lecturer's own game. It knows no rules: whatever
// the lecturer's program does is right, and a difference is put down to a command and its stage.
//
// Package book chooses the games, reference plays the lecturer's program, and remote does both over a network.
package own

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// Course is what a book's games show of an assignment. Nothing changes it once it is made, so all of a class's checks share one.
type Course struct {
	book    *book.Book
	grammar *book.Grammar
	games   []*replay
	words   *phrasebook
	info    engine.Info
	// plain is the first board of play with the least on it, and floor its commonest cell.
	plain transcript.Board
	floor string
	// visible has the rules whose commands were seen to change a cell or a count.
	visible map[string]bool
	// endings has the earliest stage at which a game is won, and lost.
	endings map[string]int
	// partingBoards is how many the reference prints once its input has ended.
	partingBoards int
}

// NewCourse reads a book's games.
func NewCourse(b *book.Book) *Course {
	c := &Course{book: b, grammar: book.NewGrammar(b.Spec), visible: map[string]bool{}, endings: map[string]int{}}
	for _, game := range b.Games {
		c.games = append(c.games, c.read(game))
	}
	if len(c.games) > 0 {
		first := c.games[0]
		c.plain, c.partingBoards = first.events[0].After, len(first.Whole.Frames)-len(first.Turns[0].Boards)
		c.floor = commonest(slices.Concat(c.plain.Cells()...))
	}
	for _, r := range c.games {
		c.learn(r)
	}
	c.words, c.info = newPhrasebook(c.games), c.describe()
	for _, r := range c.games {
		r.steps = c.steps(r)
	}
	return c
}

func commonest(cells []string) (most string) {
	counts := map[string]int{}
	for _, cell := range cells {
		if counts[cell]++; counts[cell] > counts[most] {
			most = cell
		}
	}
	return most
}

func (c *Course) learn(r *replay) {
	stage, alone := 1, len(rulesOf(r.setUp)) == 1
	for _, line := range r.setUp {
		stage = max(stage, line.Rule.Stage)
		c.visible[line.Rule.ID] = c.visible[line.Rule.ID] || alone && c.shows(r, line)
	}
	for i, e := range r.events {
		stage = max(stage, e.Rule.Stage)
		c.visible[e.Rule.ID] = c.visible[e.Rule.ID] || e.Changes
		if id := endingOf(r.Turns[i]); id != "" && (c.endings[id] == 0 || stage < c.endings[id]) {
			c.endings[id] = stage
		}
	}
}

// shows reports whether a game's first board of play bears the mark of a set-up command.
func (c *Course) shows(r *replay, line book.Line) bool {
	changed := c.plain.Unlike(r.events[0].After)
	return slices.ContainsFunc(changed, func(cell engine.Cell) bool { return line.Cells == nil || slices.Contains(line.Cells, cell) })
}

// endingOf is the rule by which a turn ends the game, unless it does not, or does so without a word.
func endingOf(turn reference.Turn) string {
	switch {
	case turn.Status == engine.Won:
		return book.Win
	case turn.Status == engine.Lost && !turn.Quit:
		return book.Loss
	}
	return ""
}

// rulesOf lists the different rules of some lines.
func rulesOf(lines []book.Line) (ids []string) {
	for _, line := range lines {
		ids = append(ids, line.Rule.ID)
	}
	return judge.Unique(ids...)
}

// describe lists the rules that programs are held to.
func (c *Course) describe() engine.Info {
	game, playStage := c.book.Spec, c.grammar.LastStage
	for _, r := range c.games {
		if len(r.events) > 1 {
			playStage = min(playStage, r.events[1].Rule.Stage)
		}
	}
	const start = "A game starts with the boards that the course's own program prints."
	rules := []engine.Rule{{ID: book.StartBoard, Stage: 1, Statement: start}}
	rules = append(rules, c.grammar.Rules...)
	rules = append(rules, c.grammar.Read("", false).Rule)
	for _, id := range []string{book.Win, book.Loss} {
		outcome := map[string]string{book.Win: "won", book.Loss: "lost"}[id]
		statement := "A game is " + outcome + " just when the course's own program says so. The program says so too, and ends."
		rules = append(rules, engine.Rule{ID: id, Stage: max(c.endings[id], 1), Statement: statement})
	}
	rules = append(rules, engine.Rule{ID: book.CommandLoop, Stage: playStage, Open: true, Statement: "Each line of input is played once."})
	// A reference that does not stop at the end of its input cannot ask that of others.
	if len(c.games) == 0 || c.games[0].Parting != nil {
		const statement = "The program ends when its input does."
		rules = append(rules, engine.Rule{ID: judge.InputEnds, Stage: playStage, Open: true, Statement: statement})
	}
	slices.SortStableFunc(rules, func(a, b engine.Rule) int { return a.Stage - b.Stage })
	return engine.Info{Name: game.Name, Title: game.Title, Rulebook: rules}
}

// Usable returns an error if the book has no games to check a program on.
func (c *Course) Usable() error {
	if len(c.games) > 0 {
		return nil
	}
	if c.book.Spec.SecretSetup {
		return errors.New("this game's levels are secret, and no others can be made from them; " +
			"give one of your own with --level, or ask the lecturer to set share_examples = true")
	}
	return errors.New("the reference crashes or gets stuck in every game that was tried")
}

// Subject is the course for the checker. play is asked for each game that the book does not
// have, and levels are those that a pasted run may be recognised as starting from.
func (c *Course) Subject(ctx context.Context, play reference.Player, levels ...engine.LevelInfo) check.Subject {
	info := c.info
	info.Levels = levels
	return subject{c, ctx, play, info}
}

type subject struct {
	course *Course
	ctx    context.Context
	play   reference.Player
	info   engine.Info
}

func (s subject) Info() engine.Info { return s.info }

func (s subject) Open(level string) (check.Assignment, error) {
	a := &assignment{
		Course: s.course, ctx: s.ctx, play: s.play, level: level,
		byOpening: map[string][]*replay{}, quiet: map[gapKind][]string{}, working: map[string]bool{},
	}
	for _, r := range a.games {
		a.remember(r)
	}
	return a, nil
}

// untested says what the games leave out, so that its absence from the marks is no secret.
func (c *Course) untested() (notes []string) {
	if c.book.CutShort {
		notes = append(notes, "The course's own program got stuck in several games, so fewer than usual were tried.")
	}
	texts := map[string][]string{book.Win: c.book.Spec.Won, book.Loss: c.book.Spec.Lost}
	for _, id := range slices.Sorted(maps.Keys(texts)) {
		if len(texts[id]) > 0 && c.endings[id] == 0 {
			notes = append(notes, fmt.Sprintf("No game that was tried ends in a %s, so that was not checked.", id))
		}
	}
	return notes
}
