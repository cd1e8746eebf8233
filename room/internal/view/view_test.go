package view_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
	"gridroom/room/internal/model"
	"gridroom/room/internal/results"
	"gridroom/room/internal/view"
)

func encode(t *testing.T, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(t *testing.T, game engine.Game, setup engine.Setup) engine.State {
	t.Helper()
	position, err := game.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return position
}

// positions are those of a random walk through each built-in level.
func positions(t *testing.T, random *rand.Rand) (all []engine.State) {
	for _, game := range []engine.Game{frogger.Game(), maze.Game(), survival.Game()} {
		for _, level := range game.Info().Levels {
			position := open(t, game, engine.Setup{Level: level.Level, Options: level.Options})
			for steps := 0; steps < 8 && position.Height() < 50; steps++ {
				all = append(all, position)
				move, _ := game.Parse(string("wasd"[random.IntN(4)]))
				position, _, _ = game.Step(position, move)
			}
		}
	}
	return all
}

func TestADiffTakesOneViewToTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	boards := positions(t, random)
	people := []model.Person{{}, {ID: "a", Name: "Ada"}, {ID: "b"}}
	move := results.Question{Kind: results.Move, Choices: []string{"w"}}
	polls := []*model.Poll{nil, {ID: 3, Question: move, Open: true}, {ID: 3, Question: move, Tally: map[string]int{"w": 2}}}
	some := func(board int) view.View {
		return view.View{
			State: &model.State{
				Game: boards[board%len(boards)], Seat: people[random.IntN(3)], Queue: people[1 : 1+random.IntN(3)], Poll: polls[random.IntN(3)],
				Settings: model.Settings{Locked: random.IntN(2) == 0}, Undo: model.UndoChain{At: random.Uint64N(2)},
			},
			Audience: view.Audience{Secrets: random.IntN(4) == 0, GeneratedNames: random.IntN(4) == 0},
		}
	}
	for board := range 2 * len(boards) {
		// First each step of play, and then jumps between games.
		from, to := some(board), some(board+1+board/len(boards)*random.IntN(len(boards)))
		diff, want := encode(t, view.Diff(from, to)), encode(t, to.Whole())
		got, err := jsonpatch.MergePatch(encode(t, from.Whole()), diff)
		if err != nil || !jsonpatch.Equal(got, want) {
			t.Fatalf("%s\nled to %s (%v)\nand not %s", diff, got, err, want)
		}
		if same := view.Diff(to, to); len(same) > 0 {
			t.Fatalf("a view differs from itself by %s", encode(t, same))
		}
	}
}

func TestAStepSendsOnlyWhatChanged(t *testing.T) {
	game := frogger.Game()
	before := open(t, game, engine.Setup{})
	left, _ := game.Parse("a")
	after, _, _ := game.Step(before, left)
	const want = `{"pieces":{"player":{"col":3}},"stats":{"turns":1}}`
	if got := encode(t, view.DiffBoards(view.NewBoard(before, false), view.NewBoard(after, false))); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHiddenMinesMakeNoDifferenceWithoutTheRight(t *testing.T) {
	seen := func(level string, secrets bool) string {
		state := &model.State{Game: open(t, survival.Game(), engine.Setup{Level: level})}
		return string(encode(t, view.View{State: state, Audience: view.Audience{Secrets: secrets}}.Whole()))
	}
	const one, other = "P X .\n. . .\n. . E\n", "P . .\nX X .\n. . E\n"
	if seen(one, false) != seen(other, false) || seen(one, true) == seen(other, true) {
		t.Errorf("without the right: %s\nwith it: %s", seen(one, false), seen(one, true))
	}
}

func TestAnEventKeepsSecretsAndChosenNamesFromTheWrongAudience(t *testing.T) {
	laid := model.Event{Type: "edit", By: model.Person{ID: "a", Name: "Ada"}, Row: new(7), Col: new(8), Text: "laid a mine", Secret: true}
	for _, told := range []string{"Ada", "7", "laid a mine"} {
		all, none := encode(t, view.Audience{Secrets: true}.Event(laid)), view.Audience{GeneratedNames: true}.Event(laid)
		none.Name = strings.TrimRight(none.Name, "0123456789")
		if !strings.Contains(string(all), told) || strings.Contains(string(encode(t, none)), told) {
			t.Errorf("%q: with every right %s, and with none %s", told, all, encode(t, none))
		}
	}
}
