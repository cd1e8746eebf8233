package frogger

import (
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
)

// flowing is river, in game mode.
func flowing(lines ...string) string { return river(append(lines, "moving: yes")...) }

func TestTheMovingRiver(t *testing.T) {
	gametest.Run(t, Game(), []gametest.Case{
		{
			Name: "starts with no turn", From: river("3 BL~~~~~~~"), Play: "g 1", To: flowing("3 BL~~~~~~~"),
			Events: "edit: set the river moving", Answer: "on",
		},
		{Name: "stops", From: flowing("3 LL~~~~~~~"), Play: "g 0,a,d", To: river("3 LL~~~~~~~")},
		{Name: "cannot start twice", From: flowing(), Play: "g 1", Refusal: "the river is already moving"},
		{Name: "cannot stop twice", Play: "g 0", Refusal: "the river is already still"},
		{Name: "has two modes", Play: "g 2", Refusal: "g 1 sets the river moving and g 0 stops it; no other number does anything"},
		{
			Name: "shifts and wraps, even as the frog stays", From: flowing("1 TT~~~~~~~", "2 ~~~~~~~LL"), Play: "s",
			To: flowing("1 T~~~~~~~T", "2 L~~~~~~~L"), Answer: "stays",
		},
		{Name: "carries the frog", From: flowing("7 ~~~~L~~~~"), Play: "w", To: flowing("7 ~~~F~~~~~"), Answer: "safe"},
		{Name: "undoes a hop against it", From: flowing("7 ~~~~FL~~~"), Play: "d", To: flowing("7 ~~~LF~~~~"), Answer: "stays"},
		{
			Name: "carries the frog in the water too", From: flowing("7 ~~~~~L~~~"), Play: "w",
			To: flowing("7 ~~~~L~~~~", "lives: 2"), Events: "up, drowned 7 3",
		},
		{
			Name: "slides a log under the frog at an edge", From: flowing("7 ~L~~~~~~~", "8 Fxxxxxxxx"), Play: "w",
			To: flowing("7 F~~~~~~~~"),
		},
		{Name: "takes a log from under the frog at an edge", From: flowing("6 ~~~~~~~~F"), Play: "d", Events: "right, drowned 6 8"},
		{Name: "slides a bug under the frog at an edge", From: flowing("7 FLB~~~~~~"), Play: "a", Events: "left, bitten 7 0"},
		{
			Name: "wraps a bug, whose own step does not", From: flowing("2 L~~~~~~LB", "3 B~~~~~~~~"), Play: "s",
			To: flowing("2 LL~~~~~~B", "3 ~~~~~~~~B", "bug: 2 8 left"),
		},
		{Name: "can be edited in a room", From: flowing(), Play: "l 3 2 4,b 3 2", To: flowing("3 ~~BLL~~~~")},
	})
}

func TestSuperbugs(t *testing.T) {
	const logs = "LLLLLLLLL"
	gametest.Run(t, Game(), []gametest.Case{
		{
			Name: "stand on a turtle", Play: "t 2 2,z 2 2", To: river("2 ~~S~~~~~~", "under: 2 2 T"),
			Events: "edit 2 2: put a superbug at row 2, column 2", Answer: "placed",
		},
		{Name: "need footing", Play: "z 8 0", Refusal: "a superbug needs a log or a turtle to stand on"},
		{Name: "keep off the frog", From: river("2 F~~~~~~~~"), Play: "z 2 0", Refusal: "the frog is there"},
		{Name: "keep off a bug", From: river("2 B~~~~~~~~"), Play: "z 2 0", Refusal: "a bug is already there"},
		{Name: "keep a bug off", From: river("2 S~~~~~~~~"), Play: "b 2 0", Refusal: "a superbug is there"},
		{Name: "vanish with their log", From: river("2 SL~S~~~~~"), Play: "r 2 1", To: river("2 ~~~S~~~~~")},
		{Name: "chase the frog's new cell", From: river("3 ~~~LSL~~~"), Play: "a", To: river("3 ~~~SLL~~~", "8 xxxFxxxxx")},
		{Name: "stay when nearest", From: river("3 ~~~LSL~~~"), Play: "s", To: river("3 ~~~LSL~~~")},
		{Name: "go right before down", From: river("5 LSL~~~~~~", "6 "+logs), Play: "s", To: river("5 LLS~~~~~~", "6 "+logs)},
		{
			Name: "go up before left", From: river("1 F~~~~~~~~", "3 "+logs, "4 ~~LS~~~~~"), Play: "a",
			To: river("1 F~~~~~~~~", "3 LLLSLLLLL", "4 ~~LL~~~~~"),
		},
		{
			Name: "step once, though the pass goes downwards too", From: river("3 ~~~~S~~~~", "4 "+logs, "5 "+logs), Play: "s",
			To: river("3 ~~~~L~~~~", "4 LLLLSLLLL", "5 "+logs),
		},
		{Name: "stay in the river", From: river("7 ~~~~S~~~~"), Play: "s", To: river("7 ~~~~S~~~~")},
		{
			Name: "turn a bug back", From: river("3 ~~LBS~~~~"), Play: "s",
			To: river("3 ~~BLS~~~~", "bug: 3 2 left"),
		},
		{Name: "wait for a bug that has yet to step", From: river("3 SBL~~~~~~"), Play: "s", To: river("3 SLB~~~~~~")},
		{
			Name: "bite, and stay hidden by a frog that is lost", From: river("7 ~~~~LS~~~", "lives: 1"), Play: "w",
			To: river("7 ~~~~FL~~~", "superbug: 7 4", "lives: 0"), Events: "up, bitten 7 4, lost 7 4", Answer: "bitten",
		},
		{Name: "step, and then wrap", From: flowing("2 ~~~~~~~~S"), Play: "s", To: flowing("2 S~~~~~~~~")},
	})
}

func TestWordsWithAnSAreNoRows(t *testing.T) {
	want := gametest.Describe(gametest.Open(t, Game(), river(), nil))
	for _, level := range []string{"s/" + river(), river() + "/Test", "Boss/Name: Ada/" + river() + "/Lots of logs"} {
		if got := gametest.Describe(gametest.Open(t, Game(), level, nil)); got != want {
			t.Errorf("%s gave\n%s", level, got)
		}
	}
}

func TestMistakesOnAMovingRiver(t *testing.T) {
	s := gametest.Open(t, Game(), flowing("7 LL~LLL~~~"), nil)
	got := map[string]string{}
	for _, mistake := range slices.Backward(game{}.Mistakes(s, gametest.Parse(t, Game(), "w"))) {
		got[mistake.Rule] = string(grid.Picture(mistake.Result)[7])
	}
	for rule, want := range map[string]string{
		"river-carries-frog": "L~LLF~~~L", "river-wrap": "L~LFL~~~~", "river-direction": "~LL~LFL~~", "river-shift": "LL~LFL~~~",
	} {
		if got[rule] != want {
			t.Errorf("breaking %s gives %s, want %s", rule, got[rule], want)
		}
	}
}

func TestFatesInStageFour(t *testing.T) {
	for level, want := range map[string]engine.Fate{
		flowing("7 ~~~~L~~~~", "3 ~~~BL~~~~"):              {Piece: engine.Player, Rule: "river-carries-frog"},
		flowing("7 ~~~~L~~~~", "3 B~~~~~~~~"):              {Piece: "bug1", Rule: "river-carries-bugs"},
		flowing("7 LL~~~~~~~", "8 Fxxxxxxxx"):              {Piece: engine.Player, Rule: "river-frog-edge"},
		river("7 ~~~~L~~~~", "4 ~SL~~~~~~", "5 ~L~~~~~~~"): {Piece: "superbug1", Rule: "superbug-tie"},
		river("7 ~~~~L~~~~", "4 ~~~~S~~~~"):                {Piece: "superbug1", Rule: "superbug-blocked"},
	} {
		if got := (game{}).Fates(gametest.Open(t, Game(), level, nil), gametest.Parse(t, Game(), "w"))[0]; got != want {
			t.Errorf("got %v, want %v on %s", got, want, level)
		}
	}
}

// The contract's rivers are too open for a superbug to matter much, so these are narrow ways that it can block.
func TestSolveLuresSuperbugsAsAPlainSearchDoes(t *testing.T) {
	deaths := 0
	for seed := range 40 {
		dice := gametest.Dice(seed)
		var rows []string
		for row := range strings.FieldsSeq(gametest.Board(dice, 7, 3, "LLLLL~", "S", "")) {
			rows = append(rows, "~~~"+row+"~~~")
		}
		s := gametest.Open(t, Game(), "o~o~o~o~o/"+strings.Join(rows, "/")+"/xxxxFxxxx", nil)
		got, want := engine.Solve(t.Context(), Game(), s), engine.Search(t.Context(), Game(), s)
		if got.Verdict != want.Verdict || len(got.Moves) != len(want.Moves) {
			t.Fatalf("got %+v, and a plain search %+v\n%s", got, want, Game().Level(s))
		}
		end, _ := gametest.Play(t, Game(), s, got.Moves...)
		deaths += startLives - end.Counts["lives"]
	}
	if deaths == 0 {
		t.Error("no river was worth a life, so spending one was not put to the test")
	}
}

func TestAMatchKeepsItsRiver(t *testing.T) {
	s := gametest.Open(t, Game(), downstream, nil)
	for text, want := range map[string]string{
		"g 0": "the river cannot be started or stopped in a match", "z 1 0": "a superbug cannot be added in a match", "r 1 0": "",
	} {
		if got := gametest.ErrorText(game{}.CheckMatchEdit(s, gametest.Parse(t, Game(), text))); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestEveryMovingLevelCanBeTakenHome(t *testing.T) {
	for _, level := range info.Levels {
		start := gametest.Open(t, Game(), level.Level, nil)
		if _, err := engine.ScriptOf(Game(), start, nil); err != nil && isMoving(start) {
			t.Errorf("%s: %v", level.ID, err)
		}
	}
}
