package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"gridroom/engine"
	"gridroom/room/testkit"
)

// described is the toy game with other words about itself.
type described struct {
	lamps
	info engine.Info
}

func (d described) Info() engine.Info { return d.info }

func TestTheBuiltInGamesCanDoEverything(t *testing.T) {
	all := []engine.Capability{engine.Solving, engine.Predicting, engine.Tutoring, engine.Matches, engine.ConsolePlay, engine.Scripting}
	for _, name := range []string{"frogger", "maze", "survival"} {
		game, err := registry.find(name)
		testkit.Must(t, err)
		if got := engine.Capabilities(game); !slices.Equal(got, all) {
			t.Errorf("%s can only %v", name, got)
		}
	}
}

func TestAGameThatSaysItIsSearchableIsSolved(t *testing.T) {
	game := described{info: lampsInfo}
	game.info.Searchable = true
	if got := engine.Capabilities(game); !slices.Equal(got, []engine.Capability{engine.Solving}) {
		t.Errorf("it can %v", got)
	}
	for level, want := range map[string]engine.Solution{
		lampsLevel:    engine.Found(engine.Run{"r 1", "c 0"}),
		"*** *** ***": engine.Found(nil),
		"o** *** ***": engine.NoWin("no run of moves wins from here"),
	} {
		start, err := game.New(engine.Setup{Level: level})
		testkit.Must(t, err)
		if got := engine.Solve(t.Context(), game, start); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, want %+v", level, got, want)
		}
	}
}

func TestGamesMayShareAnOptionsName(t *testing.T) {
	offering := func(name string, option engine.OptionInfo) described {
		return described{info: engine.Info{Name: name, Options: []engine.OptionInfo{option}}}
	}
	counted := offering("counted", engine.OptionInfo{Name: "mines", Summary: `How "many", at $1`, Kind: "integer", Min: 1, Max: 9})
	chosen := offering("chosen", engine.OptionInfo{Name: "mines", Summary: "Which", Kind: "choice", Choices: []string{"1", "2"}})
	switched := offering("switched", engine.OptionInfo{Name: "mines", Summary: "Any", Kind: "boolean"})
	var line struct {
		Options optionFlags `embed:""`
	}
	line.Options = newOptionFlags([]engine.Game{counted, chosen, switched})
	parser := kong.Must(&line)
	_, err := parser.Parse([]string{"--mines", "1"})
	testkit.Must(t, err)

	for want, game := range map[any]described{int64(1): counted, "1": chosen, true: switched} {
		if got, err := line.Options.given(game.info); err != nil || got["mines"] != want {
			t.Errorf("%s was given %#v, %v", game.info.Name, got, err)
		}
	}
	const want = `How "many", at $1 (counted, from 1 to 9). Which (chosen). Any (switched).`
	if flag := parser.Model.Flags[1]; flag.Help != want || !strings.HasSuffix(flag.String(), "=VALUE") {
		t.Errorf("the help is %s %q", flag, flag.Help)
	}
}
