package book

import (
	"context"
	"fmt"
	"math/rand/v2"

	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
	"gridroom/engine/own/spec"
)

const (
	// effort is what the search for games may spend, in bytes that the reference prints. That is what takes the
	// time, but unlike the time it is the same everywhere. Each run, each line of input and each fault count as some more.
	effort                             = 16 << 20
	runEffort, lineEffort, faultEffort = 2000, 200, 30000
	// maxStale ends the search once so many games in a row have shown nothing new.
	maxStale = 200
	// maxHangs ends the search, since each takes time.
	maxHangs = 6
)

// maker makes one book. One goroutine uses it.
type maker struct {
	*Grammar
	ctx     context.Context
	program reference.Program
	order   Order
	dice    *rand.Rand
	book    *Book

	// levels are the openings that games may have, and examples the whole games that they may vary.
	levels   []*find
	examples []*find
	// setups are the games that were made to try each set-up command.
	setups []*find
	// finds are the games that showed something new, or sooner than any before.
	finds []*find
	// best has the earliest and shortest way to each sign, and known has their names in the order found.
	best  map[string]sighting
	known []string
	// effects are the basic ones among those.
	effects []string

	// banned are the lines that the reference cannot take even by themselves.
	banned map[string]bool
	// unchecked has the commands whose rows and columns the reference takes on trust.
	unchecked map[string]bool
	// overstepped has those that a level or an example aims off the board.
	overstepped map[string]bool
	// enders has the commands that end a game at once.
	enders map[string]bool
	// aimed counts how often each command has been aimed at each kind of cell.
	aimed map[string]int
	spent int
	hangs int
	err   error
}

// find is a game that the reference played to its end.
type find struct {
	reference.Game
	events []Event
	signs  []sign
	// stages has the latest stage of any command up to each turn.
	stages []int
	status engine.Status
}

func (f *find) last() Event { return f.events[len(f.events)-1] }

// sighting is a game as far as one turn.
type sighting struct {
	*find
	turn int
}

func (s sighting) input() reference.Input { return s.Input.Through(s.turn) }

func (s sighting) stage() int { return s.stages[s.turn] }

func (s sighting) before(other sighting) bool {
	return s.stage() < other.stage() || s.stage() == other.stage() && s.input().Size() < other.input().Size()
}

// Make plays a few hundred games on the reference, and returns the book of the best.
func Make(ctx context.Context, game *spec.Game, program reference.Program, order Order) (*Book, error) {
	public := *game
	public.Levels, public.Examples, public.Sources = nil, nil, nil
	m := &maker{
		Grammar: NewGrammar(game), ctx: ctx, program: program, order: order,
		book: &Book{Spec: &public, OneLevel: order.Level != ""},
		dice: rand.New(rand.NewPCG(uint64(order.Seed), 0)),
		best: map[string]sighting{}, banned: map[string]bool{}, unchecked: map[string]bool{}, enders: map[string]bool{},
		aimed: map[string]int{}, overstepped: map[string]bool{},
	}
	if order.Stage < 0 || order.Stage > m.LastStage {
		return nil, fmt.Errorf("%s has stages 1 to %d", game.Name, m.LastStage)
	} else if order.Stage == 0 {
		m.order.Stage = m.LastStage
	}
	if err := usesRand(game); err != nil {
		return nil, err
	}
	if m.readFolder(); m.err != nil || len(m.levels) == 0 {
		return m.book, m.err
	}
	m.trySetUps()
	m.tryEachCommand()
	m.tryOtherInput()
	enough := m.spent + effort + effort/1000*order.Games
	for stale := 0; len(m.commands(false, m.order.Stage)) > 0 && m.spent < enough && stale < maxStale && m.goesOn(); stale++ {
		known := len(m.known)
		if m.try(m.invent()); len(m.known) > known || len(m.finds) < order.Games {
			stale = 0
		}
	}
	m.sweep()
	m.book.CutShort = m.hangs >= maxHangs
	m.bind(m.choose())
	return m.book, m.err
}

func (m *maker) goesOn() bool { return m.hangs < maxHangs && m.err == nil }

// play returns nil if the reference misbehaves.
func (m *maker) play(in reference.Input) *reference.Game {
	if m.err != nil {
		return nil
	}
	var game reference.Game
	game, m.err = m.program.Play(m.ctx, in)
	m.spent += runEffort + lineEffort*in.Size() + len(game.Output())
	if game.Hung {
		m.hangs++
	}
	if m.err != nil || game.Fault != "" {
		m.spent += faultEffort
		return nil
	}
	return &game
}

// try plays a game, and remembers it if it shows anything new. It returns nil for a game that must be dropped.
func (m *maker) try(in reference.Input) *find {
	game := m.play(in)
	if game == nil {
		return nil
	}
	turns := reference.Read(m.game, *game).Turns
	if !m.book.Enters(turns[0]) {
		return nil
	}
	f := &find{Game: game.Through(len(turns) - 1), events: m.Events(in.Commands, turns), status: turns[len(turns)-1].Status}
	if !m.isDefined(f) {
		return nil
	}
	stage := 1
	for _, line := range m.SetUp(in.Opening) {
		stage = max(stage, line.Rule.Stage)
	}
	for _, e := range f.events {
		stage = max(stage, e.Rule.Stage)
		f.stages = append(f.stages, stage)
	}
	f.signs = m.signs(in.Opening, f.events)
	isFind := false
	for _, s := range f.signs {
		here := sighting{f, s.turn}
		was, known := m.best[s.name]
		if !known {
			m.known = append(m.known, s.name)
		}
		if !known && s.basic {
			m.effects = append(m.effects, s.name)
		}
		if !known || here.before(was) {
			m.best[s.name], isFind = here, true
		}
	}
	if isFind || len(m.finds) < m.order.Games {
		m.finds = append(m.finds, f)
	}
	return f
}

// commands lists those of set-up, or else of play, up to a stage.
func (m *maker) commands(setup bool, stage int) (commands []*spec.Command) {
	for i, command := range m.game.Commands {
		if (command.Kind == spec.Setup) == setup && command.Stage <= stage && (!setup || m.order.Level == "") {
			commands = append(commands, &m.game.Commands[i])
		}
	}
	return commands
}
