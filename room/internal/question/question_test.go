package question

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gridroom/engine"
	"gridroom/engine/frogger"
	"gridroom/engine/maze"
	"gridroom/engine/survival"
)

// position plays commands, with commas between, on a level in which "/" ends a
// line, and returns the last of them unplayed.
func position(t *testing.T, game engine.Game, level, commands string) (engine.State, engine.Command) {
	t.Helper()
	s, err := game.New(engine.Setup{Level: strings.ReplaceAll(level, "/", "\n")})
	var command engine.Command
	for i, text := range strings.Split(commands, ",") {
		if err == nil && i > 0 {
			s, _, err = game.Step(s, command)
		}
		if err == nil {
			command, err = game.Parse(text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, command
}

func TestPicturesAreTheTruthAmongRealMistakes(t *testing.T) {
	s, command := position(t, frogger.Game(), "", "l 5 0 0,l 5 2 4,l 5 6 8,b 5 2,r 5 3")
	q, err := Pictured(frogger.Game(), s, command)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for id, picture := range q.Pictures {
		got[fmt.Sprintf("%s %d bugs", picture.Rows[5-picture.Top], len(picture.Pieces))] = q.Broken[id] + ": " + q.Labels[id]
	}
	want := map[string]string{
		"L~~~~~LLL 0 bugs": ": In row 5, columns 2 to 4 become water; row 5 has no bug",
		"L~~~~~LLL 1 bugs": "remove-bugs: In row 5, columns 2 to 4 become water; row 5 has a bug at column 2 facing right",
		"~~~~~~~~~ 0 bugs": "remove-log: In row 5, column 0 becomes water and columns 2 to 4 become water " +
			"and columns 6 to 8 become water; row 5 has no bug",
		"L~LLL~LLL 1 bugs": "remove-bugs: Nothing: it is refused",
	}
	if !maps.Equal(got, want) || q.Rule != "remove-bugs" || q.Broken[q.Answer] != "" {
		t.Errorf("got %q, with the answer %s by %s", got, q.Answer, q.Rule)
	}
}

func TestWhereFollowsTheHardestPiece(t *testing.T) {
	for _, c := range []struct {
		game                   engine.Game
		level, commands, piece string
		answer, rule           string
	}{
		{frogger.Game(), "", "l 3 0 8,b 3 0,l 5 2 4,b 5 4,a", "", "5,3", "bug-turn"},
		{frogger.Game(), "", "l 3 0 8,b 3 1,b 3 2,a", "", "3,0", "bug-order"},
		{frogger.Game(), "", "l 3 0 8,b 3 0,a,w", "", "8,4", "back-to-start"},
		{frogger.Game(), "", "l 3 0 8,b 3 0,a,w", "bug1", "3,2", "bug-step"},
		{frogger.Game(), "", "l 3 0 8,b 3 0,r 3 5", "", Gone, "remove-bugs"},
		{maze.Game(), "PW  M /S#E###", "d", "", Gone, "sight-slays"},
		{maze.Game(), "P#M#/ SE ", "s", "", "0,2", "monster-stuck"},
		{survival.Game(), ".PX/.#./.E.", "d", "", "0,2", "move-step"},
		{survival.Game(), ".PX/.#./.E.", "s", "", "0,1", "wall-blocks"},
	} {
		s, command := position(t, c.game, c.level, c.commands)
		if q, err := Where(c.game, s, command, c.piece); err != nil || q.Answer != c.answer || q.Rule != c.rule {
			t.Errorf("%s: %q has the answer %q by %q (%v), want %q by %q", c.commands, q.Text, q.Answer, q.Rule, err, c.answer, c.rule)
		}
	}
}

func TestNoQuestionTellsOfAMine(t *testing.T) {
	game := survival.Game()
	for _, text := range []string{"d", "s", "put 0 2 #", "put 1 0 X", "erase 0 2"} {
		var seen []string
		for _, level := range []string{".PX/.#./.E.", ".P./X#./.E."} {
			s, command := position(t, game, level, text)
			pictured, _ := Pictured(game, s, command)
			where, err := Where(game, s, command, "")
			if secret := strings.HasSuffix(text, "X") || command.Verb == "erase"; secret != (err != nil) {
				t.Errorf("asking where about %q gave %v", text, err)
			}
			pictured.Key, where.Mark = Key{}, nil
			seen = append(seen, fmt.Sprint(pictured, where, Scene(s, command, nil)))
		}
		if seen[0] != seen[1] {
			t.Errorf("%q showed\n%s\nand\n%s", text, seen[0], seen[1])
		}
	}
}

func randomCommand(game engine.Game, dice *rand.Rand, s engine.State) engine.Command {
	info := game.Info()
	// Only the released commands are drawn, so that the same dice give the released questions.
	commands := slices.DeleteFunc(slices.Clone(info.Commands), func(c engine.CommandInfo) bool {
		return strings.ContainsAny(c.Usage[:1], "gz")
	})
	for {
		words := []string{string("wasd"[dice.IntN(4)])}
		if dice.IntN(2) == 0 {
			words = strings.Fields(commands[dice.IntN(len(commands))].Usage)
		}
		for i := 1; i < len(words); i++ {
			if words[i] == "GLYPH" {
				words[i] = info.Glyphs[dice.IntN(len(info.Glyphs))].Glyph
			} else {
				words[i] = fmt.Sprint(dice.IntN(s.Height()+4) - 2)
			}
		}
		if command, err := game.Parse(strings.Join(words, " ")); err == nil {
			return command
		}
	}
}

// asReleased leaves out a program's cells, which no built-in game's picture has.
func asReleased(pictures map[string]Picture) map[string]string {
	printed := map[string]string{}
	for choice, p := range pictures {
		printed[choice] = fmt.Sprintf("{%v %v %v %v %v %v %v}", p.Top, p.Left, p.Rows, p.Pieces, p.Status, p.Flags, p.Caption)
	}
	return printed
}

func TestEveryQuestionHasOneRightChoice(t *testing.T) {
	released := strings.Fields("first-hops turtle-steps log-jam swarm empty garden classic sentries dungeon daylight long-march")
	dice := rand.New(rand.NewPCG(1, 2))
	places, pictured, asked := map[int]int{}, 0, sha256.New()
	for _, game := range []engine.Game{frogger.Game(), maze.Game(), survival.Game()} {
		for _, level := range game.Info().Levels {
			if !slices.Contains(released, level.ID) {
				continue
			}
			options := maps.Clone(level.Options)
			if game.Info().Name == "survival" {
				options["seed"], options["mines"] = 7, "visible"
			}
			start, _ := game.New(engine.Setup{Level: level.Level, Options: options})
			s := start
			for range 80 {
				command, before := randomCommand(game, dice, s), fmt.Sprint(s)
				q := checkQuestions(t, game, s, command)
				_, _ = fmt.Fprint(asked, q.Choices, q.Answer, asReleased(q.Pictures))
				if fmt.Sprint(s) != before {
					t.Fatalf("asking about %q changed the position", command.Text)
				}
				if len(q.Pictures) == maxPictures && command.Move {
					places[slices.Index(q.Choices, q.Answer)]++
					pictured++
				}
				s, _, _ = game.Step(s, command)
				if s.Status != engine.Playing {
					s = start
				}
			}
		}
	}
	// Homework stores only a choice's id, so a released question must keep its choices.
	if sum := fmt.Sprintf("%.8x", asked.Sum(nil)); sum != "77dc621e29af07ca" {
		t.Errorf("the questions have changed, and now sum to %s", sum)
	}
	for place := range maxPictures {
		if places[place] < pictured/8 || pictured < 200 {
			t.Errorf("the right picture's places are %v", places)
		}
	}
}

func TestEveryQuestionOnAMovingRiverHasOneRightChoice(t *testing.T) {
	game, dice := frogger.Game(), rand.New(rand.NewPCG(1, 2))
	broken := map[string]bool{}
	for _, level := range game.Info().Levels {
		start, _ := game.New(engine.Setup{Level: level.Level})
		s := start
		for n := 0; start.Flags["moving"] && n < 150; n++ {
			command := randomCommand(game, dice, s)
			if n%5 == 4 {
				texts := []string{"g 0", "g 1", "g 1", fmt.Sprint("z ", dice.IntN(10), dice.IntN(10))}
				command, _ = game.Parse(texts[dice.IntN(len(texts))])
			}
			for _, rule := range checkQuestions(t, game, s, command).Broken {
				broken[rule] = true
			}
			s, _, _ = game.Step(s, command)
			if s.Status != engine.Playing {
				s = start
			}
		}
	}
	for _, rule := range []string{"river-direction", "river-wrap", "river-carries-frog", "superbug-stays", "mode-switch"} {
		if !broken[rule] {
			t.Errorf("no picture broke %s", rule)
		}
	}
}

func checkQuestions(t *testing.T, game engine.Game, s engine.State, command engine.Command) Question {
	t.Helper()
	q, _ := Pictured(game, s, command)
	where, err := Where(game, s, command, "")
	if again, _ := Pictured(game, s, command); err != nil || !reflect.DeepEqual(q, again) {
		t.Fatalf("%q was asked in two ways, or not at all: %v", command.Text, err)
	}
	for _, rule := range append(slices.Collect(maps.Values(q.Broken)), q.Rule, where.Rule) {
		if _, known := game.Info().Rule(rule); !known {
			t.Errorf("%q names the rule %q", command.Text, rule)
		}
	}
	truth, _, _ := game.Step(s, command)
	labels := map[string]bool{}
	for id, picture := range q.Pictures {
		shown := frame{picture.Top, picture.Left, picture.Top + len(picture.Rows), picture.Left + len(picture.Rows[0])}.picture(truth)
		shown.Caption = q.Pictures[q.Answer].Caption
		if reflect.DeepEqual(picture, shown) != (id == q.Answer) || labels[q.Labels[id]] || q.Labels[id] == "" {
			t.Errorf("%q on\n%schoice %s of %+v", command.Text, game.Level(s), id, q)
		}
		labels[q.Labels[id]] = true
	}
	return q
}
