package rig

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"testing"

	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// Frogger is a room with an empty river.
var Frogger = client.RoomSetup{Game: "frogger"}

// Stroll is the frog's nth move along the bank, where it is always safe.
func Stroll(n int) string { return []string{"a", "d"}[n%2] }

// Join connects as a token's member, or as a new one.
func Join(t testing.TB, s client.Server, code, token string) *client.Conn {
	t.Helper()
	conn, err := s.Join(testkit.Within(t), code, client.Identity{Token: token})
	testkit.Must(t, err)
	t.Cleanup(conn.Close)
	return conn
}

// OpenRoom returns a new room and its host, who is in the seat.
func OpenRoom(t testing.TB, s client.Server, setup client.RoomSetup) (client.Room, *client.Conn) {
	t.Helper()
	room, err := s.CreateRoom(testkit.Within(t), setup)
	testkit.Must(t, err)
	return room, Join(t, s, room.Code, room.Token)
}

// JoinCrowd has new members join all at once.
func JoinCrowd(t testing.TB, s client.Server, code string, size int) []*client.Conn {
	t.Helper()
	ctx, crowd := testkit.Within(t), make([]*client.Conn, size)
	testkit.Together(t, size, func(i int) (err error) {
		if crowd[i], err = s.Join(ctx, code, client.Identity{}); err == nil {
			t.Cleanup(crowd[i].Close)
		}
		return err
	})
	return crowd
}

// Play returns the seq of the last command.
func Play(t testing.TB, member *client.Conn, commands ...string) (seq int64) {
	t.Helper()
	for _, text := range commands {
		var err error
		if seq, err = member.Command(testkit.Within(t), text); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
	}
	return seq
}

// AllSee waits until every viewer has the state that member has now.
func AllSee(t testing.TB, member *client.Conn, viewers ...*client.Conn) {
	t.Helper()
	want, err := member.State()
	testkit.Must(t, err)
	ctx := testkit.Within(t)
	for _, viewer := range viewers {
		got, err := viewer.Wait(ctx, func(s client.State) bool { return s.Seq >= want.Seq })
		testkit.Must(t, err)
		if !bytes.Equal(got.JSON, want.JSON) {
			t.Fatalf("a viewer has\n%s\nand not\n%s", got.JSON, want.JSON)
		}
	}
}

var assetLink = regexp.MustCompile(`"(assets/[^"]+)"`)

// LoadPage fetches what a browser with an empty cache does for a room's page.
func LoadPage(ctx context.Context, c *http.Client, base, code string) error {
	page, err := Get(ctx, c, base+"/r/"+code)
	if err != nil {
		return err
	}
	paths := []string{"api/games", "api/info"}
	links := assetLink.FindAllStringSubmatch(page, -1)
	if len(links) < 2 {
		return fmt.Errorf("the page names no script and style: %s", page)
	}
	for _, link := range links {
		paths = append(paths, link[1])
	}
	for _, path := range paths {
		if err := download(ctx, c, base+"/"+path); err != nil {
			return err
		}
	}
	return nil
}

// download leaves a file compressed: unpacking it would be most of a crowd's work.
func download(ctx context.Context, c *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := c.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	size, err := io.Copy(io.Discard, response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || size == 0) {
		err = fmt.Errorf("GET %s: %s, with %d bytes", url, response.Status, size)
	}
	return err
}

// PlayThrough is gridroom's main job: one friend edits the river while another
// hops across it and a third watches. Half way, disrupt does its worst.
func PlayThrough(t *testing.T, s client.Server, disrupt func()) {
	t.Helper()
	room, player := OpenRoom(t, s, Frogger)
	testkit.Must(t, LoadPage(testkit.Within(t), s.HTTPClient, s.URL, room.Code))
	editor, watcher := Join(t, s, room.Code, ""), Join(t, s, room.Code, "")
	_, err := editor.Request(testkit.Within(t), "set_role", map[string]any{"role": "editor"})
	testkit.Must(t, err)
	for row := 1; row <= 7; row++ {
		Play(t, editor, fmt.Sprintf("l %d 3 5", row))
	}
	before := Play(t, player, "w", "w", "w")
	AllSee(t, player, editor, watcher)

	disrupt()

	if seq := Play(t, editor, "c 7"); seq != before+1 {
		t.Fatalf("change %d was followed by change %d", before, seq)
	}
	Play(t, player, "w", "w", "w", "w", "w")
	AllSee(t, player, editor, watcher)
	state, err := s.ReadRoom(testkit.Within(t), room.Code, "")
	testkit.Must(t, err)
	if state.Status != "won" || state.Rows[7] != "~~~~~~~~~" || state.Rows[6] != "~~~LLL~~~" {
		t.Fatalf("the game ended as %s", state.JSON)
	}
}
