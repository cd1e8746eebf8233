package book

import (
	"math/rand/v2"
	"slices"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

// longest bounds the commands of a game that is made up.
const longest = 80

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }

func (m *maker) between(least, most int) int { return least + m.dice.IntN(most-least+1) }

func (m *maker) chance(percent int) bool { return m.dice.IntN(100) < percent }

// invent makes up a game: a new one, a variation on an example, or a sequel to one that showed something.
func (m *maker) invent() reference.Input {
	// A program that is written only as far as some stage must get its fill of games too.
	stage := max(pick(m.dice, m.commands(false, m.order.Stage)).Stage, m.between(1, m.order.Stage)*m.dice.IntN(2))
	switch roll := m.dice.IntN(100); {
	case roll < 30:
		return m.fresh(stage, m.between(1, 5), m.between(2, 8))
	case roll < 40:
		return m.fresh(stage, m.between(8, 30), m.between(10, 35))
	case roll < 46:
		return m.fresh(stage, 0, m.between(10, 40))
	case roll < 54 && len(m.examples) > 0:
		return m.variation(pick(m.dice, m.examples), stage)
	}
	// Common effects come with the most signs, so rare ones get their share only if effects are drawn as well.
	return m.sequel(m.best[pick(m.dice, pick(m.dice, [][]string{m.known, m.effects}))], stage)
}

// fresh puts some set-up commands close together, usually in place of a level's own.
func (m *maker) fresh(stage, setups, commands int) reference.Input {
	level := pick(m.dice, m.levels)
	opening := m.Keep(level.Opening, func(line Line) bool { return line.Rule.Stage <= stage || m.order.Level != "" })
	scene := m.sceneOf(level.last().After)
	if setups > 0 && m.order.Level == "" && len(m.SetUp(opening)) > 0 && m.chance(85) {
		opening, scene.kinds = m.Bare(opening), nil
	}
	opening = m.With(opening, m.setUp(scene, stage, setups)...)
	return reference.Input{Opening: opening, Commands: m.moves(scene, stage, commands)}
}

// variation changes one thing in an example, and lets the rest of it run on.
func (m *maker) variation(example *find, stage int) reference.Input {
	in, at := example.Input, m.between(0, len(example.Commands))
	scene, rest := m.sceneOf(example.events[at].After), in.Commands[at:]
	switch m.dice.IntN(5) {
	case 0:
		in.Opening = m.With(in.Opening, m.setUp(scene, stage, m.between(1, 3))...)
		return in
	case 1:
		in.Opening = m.Keep(in.Opening, func(Line) bool { return m.chance(80) })
		return in
	case 2:
		rest = rest[min(1, len(rest)):]
	}
	return in.Through(at).Then(m.moves(scene, stage, m.between(0, 2))...).Then(rest...)
}

// sequel goes on from the turn that showed something, or from just before it.
func (m *maker) sequel(s sighting, stage int) reference.Input {
	stage = max(stage, s.stage())
	if s.turn > 0 && (s.turn == len(s.events)-1 && s.status != engine.Playing || m.chance(25)) {
		s.turn--
	}
	s.turn = min(s.turn, longest)
	in, scene := s.input(), m.sceneOf(s.events[s.turn].After)
	for _, e := range s.events[:s.turn+1] {
		scene.named = append(scene.named, e.Cells...)
	}
	if m.chance(30) {
		in.Opening = m.With(in.Opening, m.setUp(scene, stage, m.between(1, 2))...)
	}
	if s.turn > 0 && m.chance(20) {
		// What cost one life may well cost the rest.
		again := in.Commands[s.turn-m.between(1, min(s.turn, 4)):]
		in = in.Then(slices.Repeat(again, m.between(1, 3))...)
	}
	return in.Then(m.moves(scene, stage, m.between(2, 9))...)
}

// some leaves out a few of the commands, so that a mistake in one of them does not spoil every game.
func (m *maker) some(commands []*spec.Command) []*spec.Command {
	kept, percent := map[string]bool{m.ruleOf[pick(m.dice, commands).Name].ID: true}, pick(m.dice, []int{30, 60})
	for _, rule := range m.Rules {
		kept[rule.ID] = kept[rule.ID] || m.chance(percent)
	}
	return slices.DeleteFunc(commands, func(command *spec.Command) bool { return !kept[m.ruleOf[command.Name].ID] })
}

func (m *maker) setUp(scene *scene, stage, count int) (lines []string) {
	commands := m.commands(true, stage)
	if len(commands) == 0 {
		return nil
	}
	commands = m.some(commands)
	for range count {
		lines = append(lines, m.fill(pick(m.dice, commands), scene, m.chance(2)))
	}
	return m.unbanned(lines)
}

func (m *maker) moves(scene *scene, stage, count int) (lines []string) {
	commands := m.some(m.commands(false, stage))
	for tries := 4 * count; len(lines) < count && tries > 0; tries-- {
		command := pick(m.dice, commands)
		if m.enders[command.Name] && !m.chance(5) {
			continue
		}
		line := m.fill(command, scene, m.chance(8))
		_, points := m.heading(m.Read(line, false))
		switch {
		case points && scene.hasPlayer && m.chance(50):
			lines = append(lines, m.walk(scene, line, stage)...)
		case m.chance(15):
			lines = append(lines, slices.Repeat([]string{line}, m.between(2, 4))...)
		default:
			lines = append(lines, line)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return m.banned[line] })
}

// walk heads for a cell that is worth a visit, and on into whatever is there. Its last step is by the same rule as like.
func (m *maker) walk(scene *scene, like string, stage int) (lines []string) {
	from, to := scene.player, m.cellIn(scene)
	legs := []engine.Cell{{Row: to.Row - from.Row}, {Col: to.Col - from.Col}}
	m.dice.Shuffle(2, func(i, j int) { legs[i], legs[j] = legs[j], legs[i] })
	var by engine.Cell
	for _, leg := range legs {
		if steps := max(leg.Row+leg.Col, -leg.Row-leg.Col); steps > 0 {
			by = engine.Cell{Row: leg.Row / steps, Col: leg.Col / steps}
			lines = append(lines, slices.Repeat(m.pointing(by, "move", stage), steps)...)
		}
	}
	if len(lines) == 0 {
		return []string{like}
	}
	scene.player = to
	return slices.Concat(lines[:len(lines)-1], slices.Repeat(m.pointing(by, m.Read(like, false).Rule.ID, stage), m.between(1, 3)))
}

// pointing is a line of some rule that points one way, or nothing if there is none.
func (m *maker) pointing(by engine.Cell, rule string, stage int) []string {
	const tries = 12
	for _, command := range m.commands(false, stage) {
		for try := 0; m.ruleOf[command.Name].ID == rule && try <= tries*len(placeholders(command)); try++ {
			line := m.fillAt(command, m.anywhere())
			if heading, _ := m.heading(m.Read(line, false)); heading == by {
				return []string{line}
			}
		}
	}
	return nil
}
