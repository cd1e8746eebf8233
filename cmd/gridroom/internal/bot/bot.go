// Package bot seats a console program in a room: it gives the program the board on
// each of its turns, and plays the key that it prints.
package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"gridroom/cmd/gridroom/internal/program"
	"gridroom/hub/client"
)

// maxRefusals in a row mean that the program will go on walking into a wall.
const maxRefusals = 25

// Plan says where a program plays, and how.
type Plan struct {
	Server  client.Server
	Code    string
	Name    string
	Program program.Program
	// Delay is the pause after each move, so that people can follow.
	Delay time.Duration
	// Patience is how long the program may take over a move.
	Patience time.Duration
	// Stay keeps it in the room when its game or match is over.
	Stay bool
	// Log is told what happens, and gets the program's standard error.
	Log io.Writer
}

// match is what a bot needs of state.match.
type match struct {
	Status, Phase, Turn string
	Scores              map[string]int
	TurnID              uint64 `json:"turn_id"`
}

func matchOf(state client.State) match {
	var whole struct{ Match match }
	_ = json.Unmarshal(state.JSON, &whole) // The client has decoded it once already.
	return whole.Match
}

type bot struct {
	Plan
	room   *client.Conn
	player *player
	// moves are by game, since a host may load another.
	moves map[string]moves
	// playing is set from the bot's first move until the end of its game, and
	// competing during a match that it is in.
	playing, competing bool
	refusals           int
}

// Run plays until the game or the match is over.
func Run(ctx context.Context, plan Plan) error {
	player, err := startPlayer(plan.Program, plan.Log)
	if err != nil {
		return err
	}
	defer player.stop()
	joining, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	room, err := plan.Server.Join(joining, plan.Code, client.Identity{Name: plan.Name})
	if err != nil {
		return fmt.Errorf("cannot join the room: %w", err)
	}
	defer room.Close()
	byGame, err := fetchMoves(joining, plan.Server)
	if err != nil {
		return fmt.Errorf("cannot learn the games' moves: %w", err)
	}
	b := &bot{Plan: plan, room: room, player: player, moves: byGame}
	defer b.leaveSeat()
	return b.play(ctx)
}

func (b *bot) say(format string, args ...any) { fmt.Fprintf(b.Log, format+"\n", args...) }

func (b *bot) leaveSeat() {
	// Otherwise the next in the queue would wait until the bot is missed.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, _ = b.room.Request(ctx, "leave_seat", nil)
}

func (b *bot) play(ctx context.Context) error {
	// A match may refuse this, and is played without the seat.
	if _, err := b.room.Request(ctx, "take_seat", nil); err != nil && !isRefusal(err) {
		return err
	}
	if state, err := b.room.State(); err == nil && !b.hasTurn(state) {
		b.say("Joined. Waiting for the host to give it the seat, or to start a match.")
	}
	for {
		state, err := b.room.Wait(ctx, func(s client.State) bool { return b.hasTurn(s) || b.isOver(s) })
		if err != nil {
			return err
		}
		switch m := matchOf(state); {
		case b.isOver(state):
			if b.competing {
				b.say("The match is over, with %d points for your program.", m.Scores[b.room.ID()])
			} else {
				b.say("The game is %s, after %v moves.", state.Status, state.Stats["turns"])
			}
			b.playing, b.competing = false, false
			if !b.Stay {
				return nil
			}
		case m.Status == "playing" && m.Phase == "build":
			b.competing = true
			_, err = b.room.Request(ctx, "match_pass", map[string]any{"turn_id": m.TurnID})
			err = b.settle(ctx, "its pass", err)
		default:
			b.competing = m.Status == "playing"
			err = b.move(ctx, state)
		}
		if err != nil {
			return err
		}
	}
}

func (b *bot) hasTurn(s client.State) bool {
	if m := matchOf(s); m.Status == "playing" {
		return m.Turn == b.room.ID()
	}
	return s.Seat.ID == b.room.ID() && s.Status == "playing" && (s.Poll == nil || !s.Poll.Open)
}

func (b *bot) isOver(s client.State) bool {
	if matchOf(s).Status == "playing" {
		return false
	}
	return b.competing || b.playing && s.Status != "playing"
}

func (b *bot) move(ctx context.Context, state client.State) error {
	offered := b.moves[state.Game]
	if len(offered) == 0 {
		return fmt.Errorf("the server lists no moves for %s: it may be older than this program", state.Game)
	}
	key, err := b.player.ask(ctx, boardText(state), offered, b.Patience)
	if err != nil {
		return err
	}
	b.playing = true
	if _, err = b.room.Command(ctx, key); err == nil {
		b.say("Played %s", key)
	}
	return b.settle(ctx, key, err)
}

// settle reports a refusal, and pauses.
func (b *bot) settle(ctx context.Context, what string, err error) error {
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case err == nil:
		b.refusals = 0
	case !isRefusal(err):
		return err
	case refused && refusal.Code == "rate_limited":
		time.Sleep(100 * time.Millisecond)
	default:
		b.say("The room refused %s: %s", what, refusal.Message)
		b.refusals++
		if b.refusals == maxRefusals {
			return fmt.Errorf("the room refused %d moves in a row", maxRefusals)
		}
	}
	select {
	case <-time.After(b.Delay):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// isRefusal tells an answer that leaves the bot in the room from a failure.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && (refusal.Code == "refused" || refusal.Code == "forbidden" || refusal.Code == "rate_limited")
}

// boardText is the height and the width, and then each row as one word.
func boardText(s client.State) string {
	rows := make([][]byte, s.Height)
	for row := range rows {
		rows[row] = []byte(strings.ReplaceAll(s.Rows[row], " ", "."))
	}
	for _, piece := range s.Pieces {
		rows[piece.Row][piece.Col] = piece.Glyph[0]
	}
	if player, ok := s.Pieces["player"]; ok {
		rows[player.Row][player.Col] = player.Glyph[0]
	}
	var text strings.Builder
	fmt.Fprintln(&text, s.Height, s.Width)
	for _, row := range rows {
		fmt.Fprintf(&text, "%s\n", row)
	}
	return text.String()
}
