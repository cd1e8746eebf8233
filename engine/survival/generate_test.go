package survival

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/internal/gametest"
	"gridroom/engine/internal/grid"
)

func generated(t testing.TB, height, width int, seed int64) engine.State {
	return gametest.Open(t, Game(), "", engine.Options{"height": height, "width": width, "seed": seed})
}

// These maps are a promise to everyone who has written a seed down.
func TestASeedKeepsItsMap(t *testing.T) {
	for _, c := range []struct {
		height, width int
		seed          int64
		want          string
	}{
		{3, 3, 0, ".../..X/.E#"},
		{5, 4, maxSeed, "#.../+..#/X.#X/..../..E."},
		{10, 10, 1, "..##..+#.X/....X..#.#/+...+.#.+./...#X.+.#./#.....#.#X/.#..##..X./##...#..X./+..+.X..../##.+..#.../.#....X.E."},
		// The larger ones are pinned by a digest; the thin ones had a route cleared.
		{200, 200, 2, "d07de551976264f8eb1bab4f"},
		{3, 1000, 3, "1e92f0c3962dcde8ab45d72f"},
		{1000, 3, 4, "0639ee72f8687fba5e358645"},
	} {
		got := strings.Join(generated(t, c.height, c.width, c.seed).Rows, "/")
		if c.height*c.width > 100 {
			got = fmt.Sprintf("%.12x", sha256.Sum256([]byte(got)))
		}
		if got != c.want {
			t.Errorf("%d by %d with seed %d is %q, want %q", c.height, c.width, c.seed, got, c.want)
		}
	}
}

func TestWithoutASeedMapsDiffer(t *testing.T) {
	one, other := gametest.Open(t, Game(), "", nil), gametest.Open(t, Game(), "", nil)
	if one.Height() != 10 || one.Width() != 10 || slices.Equal(one.Rows, other.Rows) {
		t.Errorf("got %q and %q", one.Rows, other.Rows)
	}
	if again := gametest.Open(t, Game(), "", one.SecretOptions); !slices.Equal(again.Rows, one.Rows) {
		t.Errorf("the seed %v gave %q, then %q", one.SecretOptions, one.Rows, again.Rows)
	}
}

func TestEveryMapIsWonAcrossAtMostTwoMines(t *testing.T) {
	for _, c := range []struct{ height, width, seeds int }{
		{3, 3, 300}, {10, 10, 500}, {8, 12, 100}, {16, 24, 100}, {3, 100, 100}, {3, 1000, 10}, {1000, 3, 10}, {6, 1000, 5},
		{200, 200, 3}, {1000, 1000, 1},
	} {
		for seed := range int64(c.seeds) {
			s := generated(t, c.height, c.width, seed)
			if grid.Player(s) != (engine.Cell{Row: 0, Col: 1}) || s.Rows[c.height-1][c.width-2] != exit {
				t.Fatalf("%v with seed %d starts or ends in the wrong place", c, seed)
			}
			mines := 0
			for _, key := range engine.Solve(t.Context(), Game(), s).Moves.String() {
				var events []engine.Event
				s, events = gametest.Play(t, Game(), s, string(key))
				mines += strings.Count(gametest.Tell(events), "mine")
			}
			if s.Status != engine.Won || mines > 2 {
				t.Fatalf("%v with seed %d ends %s after %d mines", c, seed, s.Status, mines)
			}
		}
	}
}

// Rolling again and clearing both thin out the walls, most of all on thin maps.
func TestTheOdds(t *testing.T) {
	for _, c := range []struct {
		height, width, seeds int
		// slack is in percentage points.
		slack float64
	}{{200, 200, 10, 0.2}, {10, 10, 3000, 0.5}, {3, 1000, 50, 2.5}} {
		var cells strings.Builder
		for seed := range int64(c.seeds) {
			cells.WriteString(strings.Join(generate(c.height, c.width, seed), ""))
		}
		rolled := float64(c.seeds * (c.height*c.width - 2))
		for glyph, want := range map[string]float64{"#": 20, "X": 10, "+": 5} {
			got := 100 * float64(strings.Count(cells.String(), glyph)) / rolled
			t.Logf("%d by %d: %.2f%% %s", c.height, c.width, got, glyph)
			if math.Abs(got-want) > c.slack {
				t.Errorf("want %v%%", want)
			}
		}
	}
}

// fewestClearings tries every route from a cell that never crosses itself.
func fewestClearings(f field, at, goal int32, walls, mines int, onRoute map[int32]bool) int {
	switch {
	case !f.inside(at) || onRoute[at]:
		return math.MaxInt
	case at == goal:
		return walls + max(mines-2, 0)
	case f.cells[at] == wall:
		walls++
	case f.cells[at] == mine:
		mines++
	}
	onRoute[at] = true
	defer delete(onRoute, at)
	fewest := math.MaxInt
	for _, offset := range f.offsets() {
		fewest = min(fewest, fewestClearings(f, at+offset, goal, walls, mines, onRoute))
	}
	return fewest
}

func TestClearingTakesTheFewestCells(t *testing.T) {
	for seed := range 150 {
		f := fieldOf(strings.Fields(gametest.Board(gametest.Dice(seed), 3, 6, "##XXX.", "", "")))
		start, goal := f.index(engine.Cell{}), f.index(engine.Cell{Row: 2, Col: 5})
		f.cells[start], f.cells[goal] = empty, exit
		before, want := f.rows(), fewestClearings(f, start, goal, 0, 0, map[int32]bool{})
		f.clearRoute(start, goal)
		cleared := strings.Count(strings.Join(f.rows(), ""), ".") - strings.Count(strings.Join(before, ""), ".")
		if cleared != want || fewestClearings(f, start, goal, 0, 0, map[int32]bool{}) != 0 {
			t.Fatalf("%q became %q, want a route from %d clearings", before, f.rows(), want)
		}
	}
}

func BenchmarkGenerateAndSolve(b *testing.B) {
	for _, size := range [][2]int{{10, 10}, {3, 1000}, {200, 200}, {500, 500}, {1000, 1000}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			b.ReportAllocs()
			for seed := int64(0); b.Loop(); seed++ {
				if engine.Solve(b.Context(), Game(), generated(b, size[0], size[1], seed)).Verdict != engine.Winnable {
					b.Fatalf("seed %d was not won", seed)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size[0]*size[1]), "ns/cell")
		})
	}
}
