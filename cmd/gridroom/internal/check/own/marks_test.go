package own_test

import (
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/check"
	"gridroom/cmd/gridroom/internal/program"
	"gridroom/room/testkit"
)

var reworded = edits{
	"Command: ", "What now? ", "Lay out the ice, then enter q.", "Welcome!\\nBuild a level", "Eat every fish, then go home.", "",
	"Where does the penguin start? ", "Start> ", "P E N G U I N", "  M I N E !  ",
	"Fish: %d  Lives: %d  Waddles: %d", "%d fish, %d hearts, %d steps",
	"The way is blocked.", "Bonk", "Gulp! You eat a fish.", "Yum", "You have eaten %d of %d fish.", "Eaten: %d/%d",
	"That is off the board.", "No such cell", "Home and well fed. You win!", "Victory", "Too cold to go on. Game over.", "Defeat",
}

func TestACorrectProgramMayLookAsItLikes(t *testing.T) {
	for name, changes := range map[string]edits{
		"the same":   nil,
		"reworded":   reworded,
		"in colours": {`"|('>"`, `"|\033[1;33m('>\033[0m"`, "char *pictures", `printf("\033[2J\033[H"); char *pictures`},
		"with CRLF":  {`\n"`, `\r\n"`},
		"chatty":     {"game->waddles--;", `game->waddles--; printf("Waddle 1, 2!\n");`, "play(&game);", `play(&game); puts("Bye");`},
	} {
		t.Run(name, func(t *testing.T) {
			r := courseOf(t, "penguin").check(t, native(t, "penguin", changes), check.Options{})
			if !r.Sound() || r.Mark() != r.OutOf || r.OutOf < 18 || (len(r.Format) == 0) != (changes == nil) {
				t.Error(details(r), len(r.Format))
			}
		})
	}
}

func TestExactCountsTheWords(t *testing.T) {
	r := courseOf(t, "orchard").check(t, native(t, "orchard", edits{"A hen settles in.", "Cluck."}), check.Options{Exact: true})
	if !strings.HasPrefix(summary(r), "wording:format") || r.Mark() != r.OutOf-1 {
		t.Error(details(r))
	}
}

func TestOwnWordsHideNoWrongNumberOrSilence(t *testing.T) {
	for finding, changes := range map[string]edits{
		"count":  {"game->eaten + fish_left(game))", "fish_left(game))"},
		"waddle": {"game->waddles--;", "game->waddles = 0;"},
		"move":   {`printf("Bonk\n");`, ""},
	} {
		p := native(t, "penguin", slices.Concat(reworded, changes))
		if r := courseOf(t, "penguin").check(t, p, check.Options{}); summary(r) != finding {
			t.Errorf("want %s: %s", finding, details(r))
		}
	}
}

func TestAProgramThatDoesNothingEarnsNothing(t *testing.T) {
	c := courseOf(t, "orchard")
	silent, err := program.Find([]string{testkit.FindProgram(t, "TRUE", "true")})
	testkit.Must(t, err)
	if r := c.check(t, silent, check.Options{}); r.Mark() != 0 || summary(r) != "start-board" {
		t.Error(details(r))
	}
	// This one reads each line and shows the same board again. Its first board is all that it has earned.
	idle := native(t, "orchard", edits{"if (command == 't' &&", `scanf("%*[^\n]"); command = 0; if (1) {} else if (command == 't' &&`})
	if r := c.check(t, idle, check.Options{}); r.Mark() != 1 {
		t.Error(details(r))
	}
}

func TestTwoMistakesAreTwoFindings(t *testing.T) {
	for game, pairs := range map[string][][2]string{
		"penguin": {{"a ridge may bend", "waddles never run out"}, {"snow does not stop a slide", "a kicked block leaves the water"}},
		"orchard": {{"a hen needs a coin more", "carrying is free"}, {"a swarm of twenty is refused", "a goose eats three"}},
	} {
		for _, pair := range pairs {
			var both planted
			for _, mistake := range slices.Concat(penguinMistakes, orchardMistakes) {
				if slices.Contains(pair[:], mistake.name) {
					both.edits, both.finding = append(both.edits, mistake.edits...), both.finding+" "+mistake.finding
				}
			}
			if r := courseOf(t, game).check(t, native(t, game, both.edits), check.Options{}); " "+summary(r) != both.finding {
				t.Errorf("%q: %s", pair, details(r))
			}
		}
	}
}

func TestALaterStageThatIsNotWrittenCostsOnlyItsOwnMarks(t *testing.T) {
	p := native(t, "orchard", edits{"command == 'u'", "0", "command == 'c'", "0"})
	r := courseOf(t, "orchard").check(t, p, check.Options{})
	for _, rule := range r.Rules {
		if (rule.Status == check.Passed) != (rule.Stage < 3) {
			t.Errorf("%s is %s: %s", rule.ID, rule.Status, details(r))
		}
	}
}

func TestAHabitIsOneFinding(t *testing.T) {
	for finding, changes := range map[string]edits{
		"no-extra-input":  {"struct game game = {0};", `struct game game = {0}; printf("Press Enter"); while (getchar() > '\n') {}`},
		"input-ends:hang": {`while (scanf(" %c", &command) == 1) {`, `while (scanf(" %c", &command)) {`},
		"same-output": {"#include <stdio.h>", "#include <stdio.h>\n#include <unistd.h>",
			"game.apples) &&", "game.apples) && (game.map[0][0].beetles = 1 + getpid() % 900) &&"},
	} {
		if r := courseOf(t, "orchard").check(t, native(t, "orchard", changes), check.Options{}); summary(r) != finding {
			t.Errorf("want %s: %s", finding, details(r))
		}
	}
}
