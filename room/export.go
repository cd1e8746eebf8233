package room

import (
	"context"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/model"
	"gridroom/room/internal/wire"
)

// Export returns a room's game as text. The format is "level", for the position
// now or with at "start" the one that its line of play began from; "input", for
// that line as console input; or "transcript", for what the console then prints.
func (n *Node) Export(ctx context.Context, code, token, format, at string) (string, error) {
	switch {
	case format != "level" && format != "input" && format != "transcript":
		return "", wire.Errorf(wire.BadRequest, "format must be level, input or transcript")
	case at != "" && at != "start":
		return "", wire.Errorf(wire.BadRequest, `at must be "start" or left out`)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	v, refusal := n.visit(code, token, nil)
	if refusal != nil {
		return "", refusal
	}
	var text string
	refusal = n.guard(func() (refusal *Error) {
		text, refusal = v.export(ctx, format, at == "start")
		return refusal
	})
	return text, asError(refusal)
}

func (v *visit) export(ctx context.Context, format string, atStart bool) (string, *Error) {
	game, refusal := v.node.games.Find(v.state.Game.Game)
	if refusal != nil {
		return "", refusal
	}
	if format == "level" && !atStart {
		return game.Level(v.audience.Position(v.state.Game)), nil
	}
	if format == "transcript" && v.state.Game.HasSecrets() && !v.audience.Secrets {
		return "", wire.Errorf(wire.Forbidden, "a transcript would show you what this game hides: export it once the game has ended and any breakout is over")
	}
	origin, refusal := v.at(ctx, v.state.Line.Origin)
	if refusal != nil {
		return "", refusal
	}
	start := v.audience.Position(origin.State.Game)
	if format == "level" {
		return game.Level(start), nil
	}

	commands, refusal := v.lineOfPlay(ctx, game, origin)
	if refusal != nil {
		return "", refusal
	}
	script, err := game.Script(start, commands)
	if err != nil {
		return "", wire.Errorf(wire.Refused, "%v", err)
	}
	if format == "input" {
		return script.Input, nil
	}
	return transcript(game, start, script)
}

// lineOfPlay returns the commands since origin that have not been undone.
func (v *visit) lineOfPlay(ctx context.Context, game engine.Game, origin model.Point) ([]engine.Command, *Error) {
	type played struct {
		text string
		prev uint64
	}
	line := v.state.Line
	all := map[uint64]played{}
	err := v.history.Walk(ctx, origin, line.At, func(point model.Point, entry *model.Entry) bool {
		if entry.Command != "" {
			all[point.Seq] = played{entry.Command, point.State.Line.Prev}
		}
		return true
	})
	if err != nil {
		return nil, v.explain(err)
	}
	var commands []engine.Command
	for seq := line.At; seq > line.Origin; seq = all[seq].prev {
		command, err := game.Parse(all[seq].text)
		if err != nil {
			return nil, wire.Errorf(wire.Refused, "change %d cannot be replayed: %v", seq, err)
		}
		commands = append(commands, command)
	}
	slices.Reverse(commands)
	return commands, nil
}

// maxTranscript bounds the console's output, which repeats the board every turn.
const maxTranscript = 16 << 20

func transcript(game engine.Game, start engine.State, script engine.Script) (string, *Error) {
	var out cappedText
	console := engine.Console{In: strings.NewReader(script.Input), Out: &out}
	if script.NeedsLevel {
		console.Setup.Level = game.Level(start)
	}
	err := game.Play(console)
	if out.overflowed {
		return "", errLongTranscript
	} else if err != nil {
		return "", wire.Errorf(wire.Refused, "the console cannot play this game: %v", err)
	}
	return out.text.String(), nil
}

var errLongTranscript = wire.Errorf(wire.Refused, "the transcript would be over %d MiB: export the level and the input, and run gridroom play on them", maxTranscript>>20)

type cappedText struct {
	text       strings.Builder
	overflowed bool
}

func (c *cappedText) Write(data []byte) (int, error) {
	if c.overflowed = c.overflowed || c.text.Len()+len(data) > maxTranscript; c.overflowed {
		return 0, errLongTranscript
	}
	return c.text.Write(data)
}
