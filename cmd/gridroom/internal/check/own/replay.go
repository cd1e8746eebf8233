package own

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// replay is one game as the reference played it. Nothing changes it once it has its steps.
type replay struct {
	reference.Game
	reference.Reading
	setUp  []book.Line
	events []book.Event
	// steps is nil if the game must be dropped.
	steps []judge.Step
}

func (c *Course) read(game reference.Game) *replay {
	r := &replay{Game: game, Reading: reference.Read(c.book.Spec, game)}
	// Commands that no game is without cannot be told from the rest of its start.
	if !c.book.OneLevel {
		r.setUp = c.grammar.SetUp(game.Opening)
	}
	r.events = c.grammar.Events(game.Commands, r.Turns)
	return r
}

// before has every command that comes before a turn, those of set-up included.
func (r *replay) before(turn int) []book.Line {
	lines := slices.Clone(r.setUp)
	for _, e := range r.events[1:max(turn, 1)] {
		lines = append(lines, e.Line)
	}
	return lines
}

// showsEachSetUp reports whether the opening has a board for each set-up command, and one more when play starts.
func (r *replay) showsEachSetUp() bool { return len(r.Turns[0].Boards) > len(r.setUp) }

// assignment judges one program. A case's SetUp is a game's whole opening.
type assignment struct {
	*Course
	ctx   context.Context
	play  reference.Player
	level string
	// pasted is set if there is just one run to go by, which cannot be shortened.
	pasted bool
	// byOpening has every game that the reference has played for this program.
	byOpening map[string][]*replay
	// err is why the reference could not be asked, after which it is asked no more.
	err error

	// quiet has the words that the program prints where the reference has nothing to say.
	quiet map[gapKind][]string
	// startMarks are those of the faults in openings that have no set-up commands.
	startMarks []string
	// hasBoards is set once the program has printed any.
	hasBoards bool
	// working has the rules whose commands have been seen to do something right.
	working map[string]bool
	run     *comparison
	cursor  cursor
}

func inputOf(c judge.Case) reference.Input {
	return reference.Input{Opening: c.SetUp, Commands: c.Commands}
}

func caseOf(in reference.Input) judge.Case {
	return judge.Case{SetUp: in.Opening, Commands: in.Commands}
}

func (a *assignment) remember(r *replay) *replay {
	key := judge.Lines(r.Opening)
	a.byOpening[key] = append(a.byOpening[key], r)
	return r
}

// replayOf asks the reference only for a game that is not the beginning of one that it has played.
func (a *assignment) replayOf(c judge.Case) *replay {
	var game *reference.Game
	for _, r := range a.byOpening[judge.Lines(c.SetUp)] {
		switch {
		case slices.Equal(r.Commands, c.Commands):
			return r
		case r.steps != nil && slices.Equal(r.Input.Through(len(c.Commands)).Commands, c.Commands):
			game = new(r.Through(len(c.Commands)))
		}
	}
	if game == nil && a.err == nil {
		game = new(reference.Game)
		*game, a.err = a.play(a.ctx, inputOf(c))
	}
	if a.err != nil {
		return &replay{}
	}
	if game.Fault != "" {
		return a.remember(&replay{Game: *game})
	}
	r := a.read(*game)
	if a.book.Enters(r.Turns[0]) {
		r.steps = a.steps(r)
	}
	return a.remember(r)
}

// playable is as much of a case as the reference can play, or at worst the book's first game.
func (a *assignment) playable(c judge.Case) *replay {
	for n := len(c.Commands); n >= 0; n-- {
		if r := a.replayOf(c.Through(n)); r.steps != nil {
			return r
		}
	}
	return a.games[0]
}

func (a *assignment) Replay(c judge.Case, _ judge.Seen) []judge.Step { return a.playable(c).steps }

func (*assignment) Opening(c judge.Case) []string { return c.SetUp }

func (*assignment) Closing() []string { return nil }

func (*assignment) Ending(engine.Status) string { return "" }

func (a *assignment) Shape(judge.Case) transcript.Shape { return reference.Shape{Game: a.book.Spec} }

func (a *assignment) Reference(c judge.Case, _ []judge.Step) (string, error) {
	r := a.playable(c)
	if r.Parting == nil && a.games[0].Parting != nil {
		return "", errors.New("what the reference prints at the end of this input is not known")
	}
	return r.Output(), nil
}

func (a *assignment) Parse(scanner *judge.Scanner, _ string) (judge.Case, error) {
	a.pasted = true
	text, level := scanner.Rest(), book.Lines(a.level)
	if lines := book.Lines(text); !slices.Equal(lines[:min(len(lines), len(level))], level) {
		text = judge.Lines(level) + text
	}
	if n := strings.Count(text, "\n"); n > 2*judge.MaxCommands {
		return judge.Case{}, fmt.Errorf("the input has %d lines, and at most %d can be compared", n, 2*judge.MaxCommands)
	}
	in, err := a.book.Split(a.ctx, a.play, text)
	if err != nil {
		return judge.Case{}, err
	}
	if r := a.replayOf(caseOf(in)); a.err == nil && r.steps == nil {
		return judge.Case{}, fmt.Errorf("the course's own program %s on this input, so there is nothing to compare with", r.Fault)
	}
	return caseOf(in), a.err
}

// steps names the rules that each turn of a game puts to the test.
func (c *Course) steps(r *replay) []judge.Step {
	steps := make([]judge.Step, len(r.Turns))
	for i, turn := range r.Turns {
		e := r.events[i]
		steps[i] = judge.Step{
			Command: e.Text, Boards: turn.Boards, Needs: e.Rule.ID,
			Before: engine.State{Status: engine.Playing, Rows: e.Before}, After: engine.State{Status: turn.Status, Rows: e.After},
		}
		if i == 0 {
			steps[i].Rules = c.setUpRules(r)
			continue
		}
		steps[i].Rules = c.playRules(r, i)
		if culprit, found := c.culprit(r, i, e.Rule.Stage); found {
			steps[i].Cause, steps[i].Culprit = culprit.Rule.ID+"/"+e.Rule.ID, culprit.Text
		}
	}
	return steps
}

// setUpRules begins with the rule to blame. A rule's bare id is there only if its
// command was seen to work, so that one which is not written yet is known as such.
func (c *Course) setUpRules(r *replay) []string {
	rules, kinds := []string{blameForSetUp(r) + "/set-up"}, rulesOf(r.setUp)
	for _, line := range r.setUp {
		id := line.Rule.ID
		if len(kinds) == 1 && c.shows(r, line) || !c.visible[id] {
			rules = append(rules, id)
		}
		if len(kinds) == 1 {
			rules = append(rules, id+"/alone")
		}
	}
	return judge.Unique(append(rules, book.StartBoard)...)
}

// blameForSetUp is the rule of the last set-up command of the latest stage.
func blameForSetUp(r *replay) string {
	blamed := engine.Rule{ID: book.StartBoard}
	for _, line := range r.setUp {
		if line.Rule.Stage >= blamed.Stage {
			blamed = line.Rule
		}
	}
	return blamed.ID
}

func (c *Course) playRules(r *replay, turn int) (rules []string) {
	e := r.events[turn]
	for _, effect := range e.Effects {
		rules = append(rules, e.Rule.ID+"/"+effect)
	}
	if e.Changes || !c.visible[e.Rule.ID] {
		rules = append(rules, e.Rule.ID)
	}
	if ending := endingOf(r.Turns[turn]); ending != "" {
		rules = append(rules, ending)
	}
	// A command that changes nothing by itself is seen to work only by those that follow it.
	for _, id := range rulesOf(r.before(turn)) {
		if !c.visible[id] && e.Changes && id != book.OtherInput {
			rules = append(rules, id+"/then "+e.Rule.ID)
		}
	}
	return append(rules, book.CommandLoop)
}

// culprit is an earlier command that is more likely to be at fault than a turn's own, if the game cannot do
// without it. The turn's command was tried with those of earlier stages first, so a later stage is to blame.
// Within a stage, it is one whose work no board shows, or whose work the turn's command only reports.
func (c *Course) culprit(r *replay, turn, stage int) (culprit book.Line, found bool) {
	own := r.events[turn].Rule.ID
	place := func(id string) int {
		return slices.IndexFunc(c.grammar.Rules, func(rule engine.Rule) bool { return rule.ID == id })
	}
	// A command that should have changed nothing can be needed only if it did change something.
	isBusy := func(e book.Event) bool { return e.Changes || !c.visible[e.Rule.ID] }
	idle := slices.DeleteFunc(slices.Clone(r.events[1:max(turn, 1)]), isBusy)
	if len(idle) == 1 && idle[0].Rule.ID != own {
		return idle[0].Line, true
	}
	for _, line := range r.before(turn) {
		id := line.Rule.ID
		unseen := (!c.visible[id] || !c.visible[own]) && place(id) > place(own)
		if id != own && (line.Rule.Stage > stage || line.Rule.Stage == stage && (unseen || found)) {
			culprit, found, stage = line, true, line.Rule.Stage
		}
	}
	return culprit, found
}
