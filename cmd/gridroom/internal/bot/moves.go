package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/hub/client"
)

// moves are the commands of one game's moves.
type moves []string

// fetchMoves asks the server for the moves of each of its games, which this program need not know.
func fetchMoves(ctx context.Context, server client.Server) (map[string]moves, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimRight(server.URL, "/")+"/api/games", nil)
	if err != nil {
		return nil, err
	}
	response, err := cmp.Or(server.HTTPClient, http.DefaultClient).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	var catalogue struct{ Games []engine.Info }
	if err := json.NewDecoder(response.Body).Decode(&catalogue); err != nil {
		return nil, err
	}
	byGame := map[string]moves{}
	for _, game := range catalogue.Games {
		byGame[game.Name] = game.MoveTexts()
	}
	return byGame, nil
}

// read takes a line that is one move, or nothing but moves of one character, such
// as "wwd". It reports false for any other line.
func (m moves) read(line string) ([]string, bool) {
	words := strings.Fields(line)
	if move, ok := m.find(strings.Join(words, " ")); ok {
		return []string{move}, true
	}
	var run []string
	for _, key := range strings.Join(words, "") {
		move, ok := m.find(string(key))
		if !ok {
			return nil, false
		}
		run = append(run, move)
	}
	return run, true
}

// find ignores letter case, unless the game has a move that is spelt just so.
func (m moves) find(text string) (string, bool) {
	if slices.Contains(m, text) {
		return text, true
	}
	i := slices.IndexFunc(m, func(move string) bool { return strings.EqualFold(move, text) })
	if i < 0 {
		return "", false
	}
	return m[i], true
}

// String lists the moves as in "w, a, s or d".
func (m moves) String() string {
	if len(m) < 2 {
		return strings.Join(m, "")
	}
	return strings.Join(m[:len(m)-1], ", ") + " or " + m[len(m)-1]
}
