package own_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/check/own"
	"gridroom/cmd/gridroom/internal/check/own/book"
	"gridroom/cmd/gridroom/internal/check/own/reference"
	"gridroom/engine"
	"gridroom/engine/own/spec"
	"gridroom/room/testkit"
)

func made(t testing.TB, game *spec.Game, played reference.Program, order book.Order) *book.Book {
	b, err := book.Make(t.Context(), game, played, order)
	testkit.Must(t, err)
	return b
}

func asJSON(b *book.Book) string {
	text, _ := json.Marshal(b)
	return string(text)
}

func TestTheGamesDependOnlyOnTheSeedAndWhatTheReferencePrints(t *testing.T) {
	c, order := courseOf(t, "orchard"), book.Order{Stage: 1}
	first := made(t, c.spec, c.program, order)
	process := reference.NewNative(c.spec, native(t, "orchard", nil), "t 0 0", testkit.Patience)
	if asJSON(made(t, c.spec, process, order)) != asJSON(first) {
		t.Error("the same program gives another book as a process")
	}
	if order.Seed = 1; asJSON(made(t, c.spec, c.program, order)) == asJSON(first) {
		t.Error("the seed changes nothing")
	}
	for _, game := range first.Games {
		if slices.ContainsFunc(game.Commands, func(line string) bool { return line[0] != 't' && line != "q" }) {
			t.Errorf("stage 1 has %q", game.Commands)
		}
	}
}

func TestAProcessIsCutAtItsCommandsAsTheSandboxWould(t *testing.T) {
	c := courseOf(t, "penguin")
	process := reference.NewNative(c.spec, native(t, "penguin", nil), "w", testkit.Patience)
	for _, want := range c.book.Games {
		got, err := process.Play(t.Context(), want.Input)
		testkit.Must(t, err)
		if !slices.Equal(got.Printed, want.Printed) || got.Exited != want.Exited || got.Output() != want.Output() {
			t.Fatalf("%q is cut as\n%q, and not as\n%q", want.Text(), got.Printed, want.Printed)
		}
	}
}

func TestStudentsGetNoExampleAndNoSecretLevel(t *testing.T) {
	c := courseOf(t, "penguin")
	game := *c.spec
	game.SecretSetup = true
	b := made(t, &game, c.program, book.Order{Public: true, Stage: 2})
	endings := map[engine.Status]bool{}
	for _, played := range b.Games {
		turns := reference.Read(&game, played).Turns
		endings[turns[len(turns)-1].Status] = true
		for _, secret := range slices.Concat(game.Levels, game.Examples) {
			shared := slices.DeleteFunc(book.Lines(secret.Text), func(line string) bool { return !slices.Contains(played.Opening, line) })
			if len(shared) > 4 {
				t.Fatalf("a game shares %q with %s", shared, secret.Name)
			}
		}
	}
	if b.Spec.Levels != nil || b.Spec.Examples != nil || len(endings) != 3 {
		t.Errorf("levels %v, examples %v, endings %v", b.Spec.Levels, b.Spec.Examples, endings)
	}

	// Orchard's path is a line of letters, and there is no telling how to make another.
	c = courseOf(t, "orchard")
	game = *c.spec
	game.SecretSetup = true
	b = made(t, &game, c.program, book.Order{Public: true, Stage: 1})
	if err := own.NewCourse(b).Usable(); err == nil || !strings.Contains(err.Error(), "share_examples") {
		t.Error(err)
	}
	game.ShareExamples = true
	b = made(t, &game, c.program, book.Order{Public: true, Stage: 1})
	if text := asJSON(b); !strings.Contains(text, "ruuuurrddddrrruurre") {
		t.Error("a shared example is not used")
	}
}

func TestAGameThatTheReferenceCannotPlayIsDropped(t *testing.T) {
	// It floods on a wall at the walker's cell, takes any row on trust, and has commands that crash.
	game, played := wasm(t, "unruly", nil)
	last := &game.Commands[len(game.Commands)-1]
	last.Parts[0].Choices = []string{"F", "C"}
	b := made(t, game, played, book.Order{Games: 10})
	for _, played := range b.Games {
		if text := played.Text(); strings.ContainsAny(text, "FC-4") || slices.Contains(played.Opening, "w 0 0") {
			t.Errorf("the book has %q", text)
		}
	}
	c := course{own.NewCourse(b), b, game, played}
	if r := c.check(t, native(t, "unruly", nil), check.Options{}); !r.Sound() || r.OutOf < 7 {
		t.Error(details(r))
	}
}

func TestARandomReferenceCannotBeChecked(t *testing.T) {
	includes := "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>"
	for _, roll := range []string{"rand() % 2", "time(0) % 1000"} {
		changes := edits{"#include <stdio.h>", includes, "game->coins -= HEN_COST;", "game->coins -= " + roll + ";"}
		game, played := wasm(t, "orchard", changes)
		if _, err := book.Make(t.Context(), game, played, book.Order{Stage: 1}); !errors.Is(err, reference.ErrRandom) {
			t.Errorf("%s: %v", roll, err)
		}
	}
	game := courseOf(t, "orchard").spec
	changes := edits{"#include <stdio.h>", includes, "game->coins -= HEN_COST;", "game->coins -= time(0) % 1000;"}
	process := reference.NewNative(game, native(t, "orchard", changes), "q", time.Minute)
	if _, err := book.Make(t.Context(), game, process, book.Order{Stage: 1}); !errors.Is(err, reference.ErrRandom) {
		t.Errorf("as a process: %v", err)
	}
}
