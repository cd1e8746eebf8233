package own

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/engine/internal/grid"
	"gridroom/engine/own/sandbox"
	"gridroom/engine/own/spec"
)

// setupPrefix tells a set-up command in a room from a command of play that is typed just like it.
const setupPrefix = "setup "

var directions = []string{"up", "down", "left", "right"}

// Parse reads one of the description's commands. Letter case matters.
func (g *Game) Parse(text string) (engine.Command, error) {
	typed, err := g.match(text)
	if err != nil {
		return engine.Command{}, err
	}
	kind := typed.Command.Kind
	command := engine.Command{Text: roomText(g.spec, typed.Command, typed.Text), Move: kind == spec.Move, Fleeting: kind == spec.Edit}
	command.Verb, _, _ = strings.Cut(typed.Text, " ")
	for _, cell := range typed.Cells {
		command.Numbers = append(command.Numbers, cell.Row, cell.Col)
	}
	return command, nil
}

func (g *Game) match(text string) (spec.Typed, error) {
	text = strings.TrimSpace(text)
	if typed, err := g.spec.Match(text, spec.Move, spec.Edit); err == nil {
		return typed, nil
	}
	if rest, prefixed := strings.CutPrefix(text, setupPrefix); prefixed {
		return g.spec.Match(rest, spec.Setup)
	}
	return g.spec.Match(text, spec.Move, spec.Edit, spec.Setup)
}

// roomText is how a line of input is spelt in a room.
func roomText(game *spec.Game, command *spec.Command, line string) string {
	if command.Kind != spec.Setup {
		return line
	}
	if _, err := game.Match(line, spec.Move, spec.Edit); err == nil {
		return setupPrefix + line
	}
	return line
}

// mishap refuses a command after which the program misbehaved.
type mishap struct{ end sandbox.End }

func (m mishap) Error() string {
	return fmt.Sprintf("the game's program %v after that command, so it was not played", m.end)
}

// Step gives the program a command. One of play is typed next, and a set-up command has the whole game played again.
func (g *Game) Step(position engine.State, command engine.Command) (engine.State, []engine.Event, error) {
	if position.Status != engine.Playing {
		return position, nil, grid.ErrOver
	}
	typed, err := g.match(command.Text)
	if err == nil {
		err = g.Verify(position)
	}
	if err != nil {
		return position, nil, err
	}
	next, err := g.stepOnce(position, command.Text, typed)
	if err != nil {
		return position, nil, err
	}
	return next, g.eventsOf(typed, next), nil
}

// stepOnce lets a mishap stand even if the position has changed while the caller waited. The command
// was pending on the earlier one too, and in a busy room it might otherwise hang again and again.
func (g *Game) stepOnce(position engine.State, text string, typed spec.Typed) (engine.State, error) {
	played, line, err := historyOf(position).with(g.spec, typed)
	switch {
	case err != nil:
		return position, err
	case played.tooLong():
		const tooLong = "a game may have at most %d lines and %d KiB of input: restart to play on"
		return position, fmt.Errorf(tooLong, spec.MaxInputLines, spec.MaxInputBytes>>10)
	}
	work := func() (engine.State, error) {
		if typed.Command.Kind == spec.Setup {
			return g.setUp(position, played, line)
		}
		return g.play(position, played, typed.Command.Kind)
	}
	next, err := g.slowly("first "+text, work)
	_, misbehaved := errors.AsType[mishap](err)
	if g.await == nil || misbehaved || errors.Is(err, errNotReady) || err == nil && historyOf(next) == played {
		return next, err
	}
	return g.slowly("step "+played.key(), work)
}

func (g *Game) play(position engine.State, played history, kind spec.Kind) (engine.State, error) {
	result, err := g.run(played, played.lines())
	switch {
	case err != nil:
		return position, err
	case len(result.Steps) == 0:
		return position, fmt.Errorf("the game's program %v while the game so far was played again: try once more, or restart", result.End)
	case result.End.Failed():
		return position, mishap{result.End}
	}
	seen := sightOf(position)
	seen.add(g.spec.Read(result.Steps[0]), false)
	seen.exited = result.End == sandbox.Exited
	moves := position.Counts[turns]
	if kind == spec.Move {
		moves++
	}
	return g.position(played, seen, moves), nil
}

// setUp plays a history that has gained a set-up command at some line.
func (g *Game) setUp(position engine.State, played history, line int) (engine.State, error) {
	result, err := g.run(played, 0)
	if err != nil {
		return position, err
	}
	if result.End.Failed() {
		return position, mishap{result.End}
	}
	next, err := g.positionAfter(played, result)
	if err != nil || next.Status != engine.Playing {
		return position, errors.New("with that in the set-up, the game would have ended by now: restart first, or try another cell")
	}
	was, hadPlayer := g.playerIn(position.Program.Screen)
	is, hasPlayer := g.playerIn(next.Program.Screen)
	if hadPlayer && !hasPlayer {
		return position, errors.New("with that in the set-up, the player would have no place on the board: try another cell")
	}
	if hadPlayer && is.Cell != was.Cell {
		return position, errors.New("with that in the set-up, the player would now be somewhere else: restart first, or try another cell")
	}
	// The last command's messages are old news. What the program said to the new line is not, but it may be secret.
	next.Program.Screen.Messages = nil
	if !g.spec.SecretSetup {
		next.Program.Screen.Messages = lastLines(g.spec.Read(result.Steps[line]).Messages, maxMessages, maxMessageBytes)
	}
	next.Counts[turns] = position.Counts[turns]
	return next, nil
}

func (g *Game) eventsOf(typed spec.Typed, next engine.State) []engine.Event {
	command := typed.Command
	first := engine.Event{Type: "edit", Text: fmt.Sprintf("used %s (%s)", command.Name, typed.Text)}
	if len(typed.Cells) > 0 {
		first.Cell = &typed.Cells[0]
	}
	switch {
	case command.Kind == spec.Setup:
		first.Secret = g.spec.SecretSetup
	case command.Kind == spec.Move && slices.Contains(directions, command.Name) && len(typed.Values) == 0:
		first = engine.Event{Type: command.Name}
	case command.Kind == spec.Move:
		first.Type, first.Text = "move", fmt.Sprintf("played %s (%s)", command.Name, typed.Text)
	}
	switch {
	case next.Program.Ended:
		return []engine.Event{first, {Type: string(engine.Lost), Text: "ended"}}
	case next.Status != engine.Playing:
		return []engine.Event{first, {Type: string(next.Status)}}
	}
	return []engine.Event{first}
}
