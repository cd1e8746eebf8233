package room_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	"gridroom/engine"
	"gridroom/room"
)

// randomRequest is a move, an edit or a jump in time, and may well be refused.
func randomRequest(random *rand.Rand, game string, edits bool, seq int) (kind string, fields []any) {
	row, col := random.IntN(9), random.IntN(9)
	switch roll := random.IntN(20); {
	case roll == 0:
		return "restart", nil
	case roll == 1:
		return "rewind", []any{"seq", random.IntN(seq + 1)}
	case roll < 4:
		return "undo", nil
	case roll < 10 && game == "frogger":
		return "command", []any{"text", []string{
			fmt.Sprintf("l %d %d 8", row, col/2), fmt.Sprintf("l %d 0 8", row), fmt.Sprint("c ", row), fmt.Sprint("r ", row, col), fmt.Sprint("b ", row, col),
		}[random.IntN(5)]}
	case roll < 10 && edits:
		return "command", []any{"text", []string{fmt.Sprintf("put %d %d #", row, col), fmt.Sprint("erase ", row, col)}[random.IntN(2)]}
	}
	return "command", []any{"text", string("wasdds"[random.IntN(6)])}
}

func TestHistoryAndReloadsGiveEveryStateThatWasSeenLive(t *testing.T) {
	for i, game := range []string{"frogger", "maze", "survival"} {
		synctest.Test(t, func(t *testing.T) {
			random, where := rand.New(rand.NewPCG(1, uint64(i))), room.StoreConfig{Dir: t.TempDir()}
			s := startServer(t, where, room.Config{})
			host := s.create(doc{"game": game})
			if game == "survival" {
				host = s.create(doc{"game": game, "options": doc{"seed": 5, "mines": "visible"}})
			}
			live := []doc{host.now()}
			for len(live) <= 400 {
				kind, fields := randomRequest(random, game, true, len(live)-1)
				if host.post(kind, fields...)().text("type") == "ack" {
					live = append(live, host.now())
				}
			}
			s.stop()

			host = startServer(t, where, room.Config{}).join(host.code, doc{"token": host.token()})
			expect(t, "the reloaded state", host.now(), live[400])
			for after := 0; after < 400; after += 70 {
				page := host.history(after, 70)
				state := page.object("state")
				expect(t, "a page's first state", state, live[after])
				expect(t, "its length", len(page.list("patches")), min(70, 400-after))
				for _, patch := range page.list("patches") {
					state = patched(state, patch.object("diff"))
					expect(t, fmt.Sprint(game, " at ", patch["seq"]), state, live[patch.number("seq")])
				}
			}
		})
	}
}

func TestExportedInputGivesTheExportedTranscript(t *testing.T) {
	for i, game := range allGames {
		story(t, func(t *testing.T, s *server) {
			random, name := rand.New(rand.NewPCG(2, uint64(i))), game.Info().Name
			options := map[string]doc{"survival": {"seed": 9, "mines": "visible"}}[name]
			host, seq := s.create(doc{"game": name, "options": options}), 0
			for range 120 {
				kind, fields := randomRequest(random, name, false, seq)
				seq = max(seq, host.post(kind, fields...)().number("seq"))
				if _, err := s.Export(t.Context(), host.code, host.token(), "input", ""); codeOf(err) == "refused" {
					t.Fatalf("%s at %d: %v", name, seq, err)
				}
				var printed strings.Builder
				console := engine.Console{In: strings.NewReader(host.export("input", "")), Out: &printed}
				if name != "frogger" {
					console.Setup.Level = host.export("level", "start")
				}
				if err := engine.Play(game, console); err != nil {
					t.Fatal(err)
				}
				expect(t, name+"'s transcript", host.export("transcript", ""), printed.String())
			}
		})
	}
}

func TestExportLeavesOutUndoneStepsAndExplainsWhatItCannotSay(t *testing.T) {
	story(t, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "maze"})
		host.play("d", "d", "a")
		host.do("undo")
		host.play("d")
		expect(t, "the input", strings.Join(strings.Fields(host.export("input", "")), ""), "ddd")
		host.play("put 1 9 #")
		if _, err := s.Export(t.Context(), host.code, "", "input", ""); codeOf(err) != "refused" || !strings.Contains(err.Error(), "edit") {
			t.Errorf("exporting a maze that was edited in play gave %v", err)
		}
		copied := s.create(doc{"game": "maze", "level": host.export("level", "")}).now()
		expect(t, "the exported position", []any{copied["rows"], copied.at("pieces.player")}, []any{host.now()["rows"], host.now().at("pieces.player")})
	})
}

func TestACopyStartsFromAnyPosition(t *testing.T) {
	storyWith(t, room.Config{CreateKey: "sesame"}, func(t *testing.T, s *server) {
		host := s.create(doc{"game": "frogger", "create_key": "sesame"})
		host.play("a", "a", "a")
		_, _, err := s.Create(t.Context(), encode(doc{"from": doc{"code": host.code}}), "")
		expect(t, "a copy without the key", codeOf(err), "forbidden")
		host.configure(doc{"allow_copies": true})

		copied := s.create(doc{"from": doc{"code": host.code, "seq": 2}})
		expect(t, "the first change of the copy", copied.play("a"), 1)
		copied.do("restart")
		expect(t, "the frogs", []any{host.now().at("pieces.player.col"), copied.now().at("pieces.player.col")}, []int{1, 2})
	})
}

func TestTrimmedHistorySaysWhereItBegins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := startServer(t, room.StoreConfig{Dir: t.TempDir(), History: 300}, room.Config{}).frogger()
		for range 1000 {
			host.play("s")
		}
		page := host.history(0, 1)
		first := page.number("first")
		if first == 0 || first > 700 {
			t.Fatalf("history begins at %d", first)
		}
		expect(t, "the first page", []any{page["seq"], page.at("state.stats.turns"), page["head"]}, []int{first, first, 1000})
		host.fails("refused", "rewind", "seq", first-1)
		host.do("rewind", "seq", first)
		host.do("restart")
		expect(t, "the turns after a restart", host.now().at("stats.turns"), 0)
	})
}
