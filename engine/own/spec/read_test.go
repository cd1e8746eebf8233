package spec

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gridroom/engine"
)

func described(t testing.TB, text string) *Game {
	t.Helper()
	g := &Game{Name: "test"}
	if err := g.describe("game.toml", text); err != nil {
		t.Fatal(err)
	}
	return g
}

// shaped is a game with the given keys of [board] and of [cells].
func shaped(t testing.TB, board string, cells ...string) *Game {
	t.Helper()
	text := `won = "You won"
lost = ["Game over", "Boom"]
commands = [{ name = "up", text = "w" }]
counts = { lives = "Lives: {}", money = "Money: ${}", left = "{} to go", score = "score: {}" }
board = { ` + board + " }\n[cells]\n"
	for _, cell := range cells {
		text += "'" + cell + "' = {}\n"
	}
	return described(t, text)
}

// spelt writes boards with commas between cells, slashes between rows and " & " between boards.
func spelt(boards [][][]string) string {
	var all []string
	for _, board := range boards {
		var rows []string
		for _, cells := range board {
			rows = append(rows, strings.Join(cells, ","))
		}
		all = append(all, strings.Join(rows, "/"))
	}
	return strings.Join(all, " & ")
}

func TestReadBoards(t *testing.T) {
	bars := shaped(t, `rows = 2, columns = 3, cell = 3, separator = "|"`, "   ", "^_^", "|||", "===")
	dots := shaped(t, `rows = 3, columns = 3, separator = " "`, ".", "#", "@", " ")
	digits := shaped(t, `rows = 3, columns = 3, separator = " "`, "0", "1", "2", "3")
	tight := shaped(t, `rows = 3, columns = 4`, ".", "#", "@", " ")
	layers := shaped(t, `rows = 2, columns = 3, cell = 3, lines = 2`, "   ", " . ", " ->")
	open := shaped(t, `rows = 2, columns = 3, cell = 3, separator = " "`, "   ", "^~^")
	const corners = "+   +   +   +\n"
	const rule = "+---+---+---+\n"
	const ruled = rule + "|^_^|   | x |\n" + rule + "|   |===|   |\n" + rule
	const inBars = "^_^,   , x /   ,===,   "
	const inLayers = "   \n . ,   \n . ,   \n . /004\n ->,   \n ->,   \n . "
	for name, c := range map[string]struct {
		game           *Game
		output, boards string
		messages       []string
	}{
		"ruled, with a title": {bars, rule + "| C R A T E |\n" + ruled + "\n> ", inBars, nil},
		"twice":               {bars, ruled + "Again.\n" + ruled, inBars + " & " + inBars, []string{"Again."}},
		"rules between bars":  {bars, "|---|---|---|\n|^_^|   | x |\n|---|---|---|\n|   |===|   |\n|---|---|---|\n", inBars, nil},
		"walls of bars":       {bars, "|||||||||||||\n" + rule + "|||||^_^|||||\n", "|||,|||,|||/|||,^_^,|||", nil},
		"a row of walls":      {bars, "|===|===|===|\n" + rule + "|   |^_^|   |\n", "===,===,===/   ,^_^,   ", nil},
		"no outer bars":       {bars, "^_^|   | x\n---+---+---\n   |===|\n", inBars, nil},
		"colours and CRLF":    {bars, "\x1b[2J\x1b[H|\x1b[1;32m^_^\x1b[0m|   | x |  \r\n|   |===|   |\r\n", inBars, nil},
		"a prompt first":      {bars, "Enter command: |^_^|   | x |\n|   |===|   |\n", inBars, nil},
		"a message first":     {bars, "Ouch!|^_^|   | x |\n|   |===|   |\n", inBars, []string{"Ouch!"}},
		"labels":              {bars, "   | 0 | 1 | 2 |\n 9 |^_^|   | x | 9\n10 |   |===|   | 10\n", inBars, nil},
		"a panel":             {bars, "|^_^|   | x |  w goes up\n|   |===|   |\n", inBars, []string{"w goes up"}},
		"too wide":            {bars, "|^_^|   |   |   |\n|   |===|   |   |\n", "", nil},
		"too narrow":          {bars, "|^_^|   |\n|   |===|\n", "", nil},
		"too short":           {bars, rule + "|^_^|   |   |\n" + rule, "", nil},
		"only corners": {open, "|A B C D E F|\n" + corners + "         ^~^\n" + corners + " ### ### ###\n" + corners,
			"   ,   ,^~^/###,###,###", nil},
		"empty, with corners":        {open, strings.Repeat(corners+"            \n", 2) + corners, "   ,   ,   /   ,   ,   ", nil},
		"a pointer":                  {digits, "  1 1 0 \n> 0 1 1 \n  1 1 1 \n", "1,1,0/0,1,1/1,1,1", nil},
		"trailing spaces":            {dots, ". . # \n. @ . \n# . . \n", ".,.,#/.,@,./#,.,.", nil},
		"trailing blanks left out":   {dots, ". .\n\n@\n", ".,., / , , /@, , ", nil},
		"double spaced":              {dots, ". . #\n\n. @ .\n\n# . .\n\n", ".,.,#/.,@,./#,.,.", nil},
		"back to back":               {dots, "x x x\n. . .\n. . .\n. @ .\n. . .\nx x x\n", "x,x,x/.,.,./.,.,. & .,@,./.,.,./x,x,x", nil},
		"indented in a frame":        {dots, "  +-------+\n  | . . # |\n  | . @ . |\n  | # . . |\n  +-------+\n", ".,.,#/.,@,./#,.,.", nil},
		"lettered":                   {dots, "  A B C\n3 . . #\n2 . @ .\n1 # . .\n  A B C\n", ".,.,#/.,@,./#,.,.", nil},
		"digits with labels":         {digits, "  0 1 2\n0 1 1 0\n1 0 1 2\n2 3 1 1\n", "1,1,0/0,1,2/3,1,1", nil},
		"digits in order":            {digits, "1 2 3\n4 5 6\n7 8 0\n", "1,2,3/4,5,6/7,8,0", nil},
		"digits, too wide":           {digits, "1 1 1 1\n1 1 0 1\n1 1 1 1\n", "", []string{"1 1 1 1", "1 1 0 1", "1 1 1 1"}},
		"digits after a prompt":      {digits, "Mines? 1 1 0\n0 1 1\n1 1 1\n", "1,1,0/0,1,1/1,1,1", nil},
		"a header of equal width":    {tight, "Map!\n#..#\n.@..\n####\nNext\n", "#,.,.,#/.,@,.,./#,#,#,#", []string{"Map!", "Next"}},
		"inside a frame of walls":    {tight, "######\n#....#\n#.@#.#\n#....#\n######\n", ".,.,.,./.,@,#,./.,.,.,.", nil},
		"walls against the frame":    {tight, "######\n#xxxx#\n#.@#.#\n######\n######\n", "x,x,x,x/.,@,#,./#,#,#,#", nil},
		"blanks in a frame of walls": {tight, "######\n#    #\n# @  #\n#    #\n######\n", " , , , / ,@, , / , , , ", nil},
		"short prose":                {tight, "No\nGo\nHm\n", "", []string{"No", "Go", "Hm"}},
		"blank lines":                {tight, "\n\n\n\n\n", "", nil},
		"two lines":                  {layers, "\nLives: 3\n         \n .  .  . \n004      \n -> -> . \nCommand: ", inLayers, nil},
		"two lines, trimmed":         {layers, "Lives: 3\n\n .  .  .\n004\n -> -> .\n\n", inLayers, nil},
		"tabs":                       {shaped(t, `rows = 1, columns = 2, cell = 8`), "1\t22\t\n", "1       ,22      ", nil},
		"emoji as two":               {shaped(t, `rows = 2, columns = 2, cell = 2`, "🧱", "  "), "🧱  \n❤️🧑‍🚀\n", "🧱,  /❤️,🧑‍🚀", nil},
		"emoji as one":               {shaped(t, `rows = 2, columns = 2`, "🧱", "🟩"), "🧱🟩\n🟩🐸\n", "🧱,🟩/🟩,🐸", nil},
		"box drawing": {shaped(t, `rows = 2, columns = 2, separator = "│"`),
			"┌─┬─┐\n│é│·│\n├─┼─┤\n│█│ │\n└─┴─┘\n", "é,·/█, ", nil},
		"bytes that are not UTF-8": {shaped(t, `rows = 1, columns = 2`), "\xdb\xb0\xdb\n\xdb.\n", "Û,.", []string{"Û°Û"}},
	} {
		got := c.game.Read(c.output)
		if spelt(got.Boards) != c.boards || !slices.Equal(got.Messages, c.messages) {
			t.Errorf("%s: read %q with messages %q, want %q with %q", name, spelt(got.Boards), got.Messages, c.boards, c.messages)
		}
	}
}

func TestReadTheRest(t *testing.T) {
	g := shaped(t, "rows = 9, columns = 9")
	for _, c := range []struct {
		output   string
		counts   map[string]int
		messages []string
		status   engine.Status
	}{
		{"Lives: 3 Money: $-20\nLives:   2\n", map[string]int{"lives": 2, "money": -20}, nil, engine.Playing},
		{"| Lives: 3    C A V E S |\n", map[string]int{"lives": 3}, nil, engine.Playing},
		{"| Depth: 4 |\n", nil, []string{"Depth: 4"}, engine.Playing},
		{"Good, 12 to go.\nhighscore: 9\n", map[string]int{"left": 12}, []string{"Good, 12 to go.", "highscore: 9"}, engine.Playing},
		{"Lives: many\nYour move:\n", nil, []string{"Lives: many"}, engine.Playing},
		{"Totals:\n  none\nEnter a command ", nil, []string{"Totals:", "none"}, engine.Playing},
		{"Boom\n| You won |\nGame over", nil, []string{"Boom", "You won", "Game over"}, engine.Won},
		{"wait\rGame ovex\br\a\n", nil, []string{"Game over"}, engine.Lost},
	} {
		got := g.Read(c.output)
		if !maps.Equal(got.Counts, c.counts) || !slices.Equal(got.Messages, c.messages) || got.Status != c.status {
			t.Errorf("%q gave %v, %q, %s; want %v, %q, %s", c.output, got.Counts, got.Messages, got.Status, c.counts, c.messages, c.status)
		}
	}
}

// Students' programs print anything at all, and the checker reads it.
func TestAnyOutputGivesWholeBoards(t *testing.T) {
	pieces := []string{"|", "   ", " ", ".", "#", "---", "+", "\n", "\n", "\r", "\t", "\b",
		"🧱", "é", "\xff", "\x1b[1m", "1", "> ", "Lives: "}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		shape := Board{Rows: 1 + random.IntN(3), Columns: 1 + random.IntN(3), Cell: 1 + random.IntN(3), Lines: 1 + random.IntN(2)}
		shape.Separator = []string{"", " ", "|", " | "}[random.IntN(4)]
		g := &Game{Board: shape, Cells: []Cell{{Text: strings.Repeat(" ", shape.Cell)}}, Counts: []Count{{"lives", "Lives: {}"}}}
		output := ""
		for range random.IntN(30) {
			output += pieces[random.IntN(len(pieces))]
		}
		for _, board := range g.Read(output).Boards {
			cells := slices.Concat(board...)
			all := strings.Join(cells, "\n")
			if len(board) != shape.Rows || len(cells) != shape.Rows*shape.Columns ||
				strings.Count(all, "\n")+1 != len(cells)*shape.Lines || strings.Contains(all, "\t") || !utf8.ValidString(all) {
				t.Fatalf("%+v read %q as %q", shape, output, board)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	rule := strings.Repeat("-", 41) + "\n"
	for name, c := range map[string]struct {
		game   *Game
		output string
	}{
		"ruled": {
			shaped(b, `rows = 10, columns = 10, cell = 3, separator = "|"`, "^_^", "===", " o ", "[ ]", "[o]", "   "),
			rule + "|  Lives: 3        C R A T E S          |\n" + rule +
				strings.Repeat("|===|^_^"+strings.Repeat("|   ", 8)+"|\n"+rule, 10) + "\n> ",
		},
		"two lines": {
			shaped(b, `rows = 6, columns = 12, cell = 3, lines = 2`, "[B]", " ->", " ~ ", " . ", "   "),
			"\nLives: 3 Money: $50\n" + strings.Repeat(strings.Repeat("   ", 12)+"\n"+strings.Repeat(" . ", 12)+"\n", 6) + "Command: ",
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if len(c.game.Read(c.output).Boards) != 1 {
					b.Fatal("the board was not read")
				}
			}
		})
	}
}
