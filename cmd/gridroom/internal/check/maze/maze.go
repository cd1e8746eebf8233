// Package maze is the Snow White maze's part of the checker: the games that are played
// on a student's program, and the rule to blame when its boards are wrong.
package maze

import (
	"errors"
	"maps"
	"slices"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/judge"
	"gridroom/cmd/gridroom/internal/check/transcript"
	"gridroom/engine"
)

// assignment judges one program.
type assignment struct {
	game engine.Game
	// level is empty for the assignment's own maze.
	level string
	// start is the root of all the games that have been replayed, which share most of their keys.
	start *node
}

// node is a step, and the steps that are known to follow it.
type node struct {
	judge.Step
	next map[string]*node
}

// Suite is a check.Suite.
func Suite(game engine.Game, level string) (check.Assignment, error) {
	s, err := game.New(engine.Setup{Level: level})
	switch {
	case err != nil:
		return nil, err
	case s.Status != engine.Playing:
		return nil, errors.New("the level's game is already over")
	case !transcript.Walls(s.Rows).Readable():
		return nil, errors.New("the level needs a wall below its first row, or its board cannot be told from blank lines")
	}
	first := judge.Step{
		Before: s, After: s, Boards: []transcript.Board{transcript.Picture(s)}, Rules: []string{"start-board", "position-shown"},
	}
	return assignment{game: game, level: level, start: &node{Step: first}}, nil
}

func (assignment) Ending(status engine.Status) string {
	if status == engine.Won {
		return "Amazing! You have completed the maze!"
	}
	return "Game Over! Failed."
}

func (assignment) Opening(judge.Case) []string { return nil }

func (assignment) Closing() []string { return nil }

func (assignment) Parse(input *judge.Scanner, _ string) (judge.Case, error) {
	return judge.Case{Commands: input.Keys()}, nil
}

func (a assignment) Reference(c judge.Case, _ []judge.Step) (string, error) {
	return judge.Printed(a.game, engine.Setup{Level: a.level}, judge.Lines(c.Commands))
}

func (a assignment) Shape(judge.Case) transcript.Shape { return transcript.Walls(a.start.After.Rows) }

// Replay plays a case, and names the rules that each of its steps puts to the test.
func (a assignment) Replay(c judge.Case, seen judge.Seen) []judge.Step {
	at := a.start
	steps := []judge.Step{at.Step}
	for _, key := range c.Commands {
		if at.After.Status != engine.Playing {
			break
		}
		at = a.after(at, key)
		steps = append(steps, at.Step)
	}
	judge.MarkUnprinted(steps, seen)
	notePositionShown(steps, seen)
	return steps
}

func (a assignment) after(from *node, key string) *node {
	if from.next[key] == nil {
		if from.next == nil {
			from.next = map[string]*node{}
		}
		from.next[key] = &node{Step: a.step(from.Step, key)}
	}
	return from.next[key]
}

// step plays any key as the console does, after another step.
func (a assignment) step(last judge.Step, key string) judge.Step {
	s := last.After
	step := judge.Step{Command: key, Before: s, After: s}
	if !slices.Contains(judge.Moves, key) {
		step.After.Status, step.Rules = engine.Lost, []string{"unknown-key"}
		return step
	}
	next, rule, _ := judge.Play(a.game, s, key)
	step.After, step.Rules = next, []string{rule}
	if next.Status == engine.Playing {
		step.Boards = []transcript.Board{transcript.Picture(next)}
	}
	if judge.Player(next) == judge.Player(s) {
		return step
	}
	if next.Status != engine.Playing {
		step.Rules = append(step.Rules, "game-over")
	} else if left := last.Rules[0]; left == "collect-weapon" || left == "rescue" || left == "exit-alone" {
		// The prince hides his cell, so what became of the thing there shows only now.
		step.Rules = append(step.Rules, left+"/left")
	}
	step.Rules = judge.Unique(slices.Concat(step.Rules, monsterRules(step), []string{"move-step"})...)
	return step
}

// monstersOf lists the ids of the living monsters, in a fixed order.
func monstersOf(s engine.State) []string {
	return judge.Except(slices.Sorted(maps.Keys(s.Pieces)), engine.Player)
}

// monsterRules are the rules by which the monsters step. A step that ends the game
// prints no board, and a slain monster is on none, so those show nothing.
func monsterRules(step judge.Step) (rules []string) {
	ground := transcript.Board(step.After.Rows)
	for _, id := range monstersOf(step.Before) {
		from := step.Before.Pieces[id]
		to, lives := step.After.Pieces[id]
		if !lives || step.After.Status != engine.Playing {
			continue
		}
		ahead := engine.Cell{Row: from.Row, Col: from.Col + judge.Heading(from)}
		switch {
		case to.Cell == from.Cell:
			rules = append(rules, "monster-stuck")
		case to.Cell == ahead:
			rules = append(rules, "monster-step")
		case isOpen(ground, ahead):
			rules = append(rules, "monster-meets-monster")
		default:
			rules = append(rules, "monster-turn")
		}
		if to.Cell != from.Cell && ground.At(from.Cell) != ' ' {
			rules = append(rules, "monster-over-items")
		}
	}
	return rules
}

func isOpen(ground transcript.Board, cell engine.Cell) bool {
	return ground.At(cell) != '#' && ground.At(cell) != 0
}
