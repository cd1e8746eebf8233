package own_test

import (
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/check"
)

// planted is one mistake, and the finding that it should give.
type planted struct {
	name, finding string
	edits
}

var penguinMistakes = []planted{
	{"the last column is off the board", "rock", edits{"col >= 0 && col < COLS;", "col >= 0 && col < COLS - 1;"}},
	{"a home can be built over", "home", edits{"(game->board[row][col] == HOME)", "(0)"}},
	{"snow is drawn wrongly", "snow", edits{`"***"`, `"* *"`}},
	{"a ridge lacks its end", "ridge", edits{"place(game, end_row, end_col, ROCK);", ""}},
	{"a ridge may bend", "ridge", edits{"row != end_row && col != end_col", "0"}},
	{"thin ice is not written", "thin:missing", edits{"place(game, row, col, THIN_ICE);", ""}},
	{"four lives", "start-board", edits{"LIVES 3", "LIVES 4"}},
	{"blocks do not block", "move", edits{" && game->board[row][col] != BLOCK;", ";"}},
	{"snow does not stop a slide", "move", edits{"tile == SNOW || tile == HOME", "tile == HOME"}},
	{"thin ice does not break", "move", edits{"game->board[game->row][game->col] = WATER;", ""}},
	{"broken ice does not freeze over", "move", edits{"game->board[start_row][start_col] = THIN_ICE;", ""}},
	{"water costs no life", "move", edits{"game->lives--;", ""}},
	{"a slide is six cells at most", "move", edits{"ROWS + COLS", "6"}},
	{"no word of a blocked way", "move", edits{`printf("The way is blocked.\n");`, ""}},
	{"the count leaves out eaten fish", "count", edits{"game->eaten + fish_left(game))", "fish_left(game))"}},
	{"the count prints a board", "count", edits{"continue;", ""}},
	{"a blocked waddle is used up", "waddle", edits{"direction, 1) > 0", "direction, 1) >= 0"}},
	{"waddles never run out", "waddle", edits{"game->waddles == 0", "0"}},
	{"a kicked block leaves the water", "kick", edits{"game->board[next_row][next_col] = ICE;", ""}},
	{"a kick prints no board", "kick:missing", edits{"kick(game, direction);", `kick(game, direction); printf("Command: "); continue;`}},
	{"a kick at the edge crashes", "kick:crash", edits{
		"int next_col = col + col_step(direction);", "int next_col = on_board(next_row, col) ? col + col_step(direction) : *(int *)0;",
	}},
	{"a block drops on the penguin", "drop", edits{"else if (row == game->row && col == game->col)", "else if (0)"}},
	{"a win needs no fish", "win", edits{"== HOME && fish_left(game) == 0", "== HOME"}},
	{"the game goes on after a loss", "loss", edits{"Game over.\\n\");\n            return;", "Game over.\\n\");"}},
	{"a rock only hides a fish, which snow uncovers", "snow", edits{"game->board[row][col] = tile;", `
		static int hidden[ROWS][COLS];
		hidden[row][col] |= tile == ROCK && game->board[row][col] == FISH;
		game->board[row][col] = tile == SNOW && hidden[row][col] ? FISH : tile;`}},
}

var orchardMistakes = []planted{
	{"a hen needs a coin more", "hen", edits{"coins < HEN_COST", "coins <= HEN_COST"}},
	{"a hen may stand in the pond", "hen", edits{"== GRASS && game", "<= POND && game"}},
	{"the pond is too wide", "start-board", edits{"col < left + 2", "col < left + 3"}},
	{"quit is not written", "quit", edits{"command == 'q'", "0"}},
	{"five beetles come in", "march", edits{"swarm < 4 ? game->swarm : 4", "swarm < 5 ? game->swarm : 5"}},
	{"hens do not reach the row below", "march", edits{"r <= row + 1", "r <= row"}},
	{"a beetle is worth one coin", "march", edits{"eaten * 2", "eaten"}},
	{"apples go below none", "march", edits{"tree->beetles < game->apples ? tree->beetles : game->apples", "tree->beetles"}},
	{"the two figures are swapped", "march", edits{"eaten, stolen);", "stolen, eaten);"}},
	{"nine turns never end", "march:hang", edits{"int eaten = 0;", "int eaten = 0; while (turns == 9) {}"}},
	{"a swarm of twenty is refused", "swarm", edits{"number <= 20", "number < 20"}},
	{"a goose eats three", "goose", edits{"appetite += 2", "appetite += 3"}},
	{"a goose can be bought again", "goose", edits{"[col].bird != HEN", "[col].bird == NO_BIRD"}},
	{"a carried goose turns into a hen", "carry", edits{"bird = game->map[row][col].bird;", "bird = HEN;"}},
	{"carrying is free", "carry", edits{"game->coins -= MOVE_COST;", ""}},
	{"a win forgets the swarm", "win", edits{"int count = game->swarm;", "int count = 0;"}},
	{"a loss is called a win", "loss", edits{"The tree is bare!", "The orchard is safe!"}},
}

// A mistake in a function that two commands share may well be found in both, but that must stay rare.
func TestEachPlantedMistakeIsAboutOneShortFinding(t *testing.T) {
	tried, findings := 0, 0
	for game, mistakes := range map[string][]planted{"penguin": penguinMistakes, "orchard": orchardMistakes} {
		for i, mistake := range mistakes {
			if i%2 == 1 && !*allGames && mistake.finding != "march:hang" {
				continue
			}
			t.Run(game+"/"+mistake.name, func(t *testing.T) {
				r := courseOf(t, game).check(t, native(t, game, mistake.edits), check.Options{})
				tried, findings = tried+1, findings+len(r.Findings)
				t.Log(len(r.Findings), "found:", details(r))
				if got := summary(r); !strings.HasPrefix(got+" ", mistake.finding+" ") || r.Mark() >= r.OutOf {
					t.Fatalf("found %q, want %q", got, mistake.finding)
				}
				if lines := strings.Count(r.Findings[0].Input, "\n"); lines > 14 {
					t.Errorf("its input has %d lines", lines)
				}
			})
		}
	}
	t.Log(tried, "mistakes gave", findings, "findings")
	if findings > tried+2+tried/10 {
		t.Fail()
	}
}
