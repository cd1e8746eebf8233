package room

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/model"
	"gridroom/room/internal/view"
	"gridroom/room/protocol"
)

// Export returns a room's game as text. The format is "level", for the position
// now or with at "start" the one that its line of play began from; "input", for
// that line as console input; or "transcript", for what the console then prints.
func (n *Node) Export(ctx context.Context, code, token, format, at string) (string, error) {
	return n.export(ctx, code, token, format, at, nil)
}

// ExportAt is Export for the game that was on the board after a change, as it stood then.
func (n *Node) ExportAt(ctx context.Context, code, token, format, at string, seq uint64) (string, error) {
	return n.export(ctx, code, token, format, at, &seq)
}

func (n *Node) export(ctx context.Context, code, token, format, at string, asked *uint64) (string, error) {
	switch {
	case format != "level" && format != "input" && format != "transcript":
		return "", protocol.Errorf(protocol.BadRequest, "format must be level, input or transcript")
	case at != "" && at != "start":
		return "", protocol.Errorf(protocol.BadRequest, `at must be "start" or left out`)
	}
	r, refusal := n.read(code, token)
	if refusal != nil {
		return "", refusal
	}
	seq := *cmp.Or(asked, &r.head.Seq)
	text, refusal := r.share(ctx, [...]any{"export", format, at, seq}, func(ctx context.Context) (string, *Error) {
		revision, refusal := r.visibleAt(ctx, seq)
		if refusal != nil {
			return "", refusal
		}
		return r.export(ctx, r.view(revision), format, at == "start")
	})
	return text, failure.AsError(refusal)
}

func (r *reader) export(ctx context.Context, shown view.View, format string, atStart bool) (string, *Error) {
	state := shown.State
	program := state.Game.Program
	switch {
	case program != nil && state.Game.HasSecrets() && !shown.Secrets:
		return "", errSecretSetup
	case program != nil && format == "input":
		return program.Input, nil // This needs neither the history nor the game, which may have been removed.
	}
	game, refusal := r.node.env.Games.Of(state.Game)
	if refusal != nil {
		return "", refusal
	}
	if program != nil && format == "transcript" {
		return transcript(game, state.Game, engine.Script{Input: program.Input})
	}
	if format == "level" && !atStart {
		return game.Level(shown.Position(state.Game)), nil
	}
	if err := requireFormat(game, format); err != nil {
		return "", protocol.Errorf(protocol.Refused, "%v", err)
	}
	if format == "transcript" && state.Game.HasSecrets() && !shown.Secrets {
		return "", errSecretTranscript
	}
	origin, refusal := r.at(ctx, state.Undo.Origin)
	if refusal != nil {
		return "", refusal
	}
	start := shown.Position(origin.State.Game)
	if format == "level" {
		return game.Level(start), nil
	}

	steps, refusal := r.lineOfPlay(ctx, game, origin, state.Undo)
	if refusal != nil {
		return "", refusal
	}
	script, err := scriptOf(game, start, steps)
	if err != nil {
		return "", protocol.Errorf(protocol.Refused, "%v", err)
	}
	if format == "input" {
		return script.Input, nil
	}
	return transcript(game, start, script)
}

var errSecretTranscript = protocol.Errorf(protocol.Forbidden,
	"a transcript would show you what this game hides: export it once the game has ended, and nobody is playing its map")

var errSecretSetup = protocol.Errorf(protocol.Forbidden,
	"this game's level is a secret: export it once the game has ended, and nobody is playing that level")

// requireFormat says what a game lacks for an export in a format, if anything.
func requireFormat(game engine.Game, format string) error {
	switch format {
	case "input":
		return engine.Require(game, engine.Scripting)
	case "transcript":
		return cmp.Or(engine.Require(game, engine.Scripting), engine.Require(game, engine.ConsolePlay))
	}
	return nil
}

// step is a command that was played, or that a prediction asked about and the game refused.
type step struct {
	command engine.Command
	refused bool
}

// lineOfPlay returns the steps since origin that have not been undone.
func (r *reader) lineOfPlay(ctx context.Context, game engine.Game, origin model.Revision, line model.UndoChain) ([]step, *Error) {
	type played struct {
		text    string
		refused bool
		prev    uint64
	}
	all := map[uint64]played{}
	err := r.history.Walk(ctx, origin, line.At, func(revision model.Revision, entry *model.Entry) bool {
		if entry.Command != "" {
			all[revision.Seq] = played{entry.Command, entry.Change.Game == nil, revision.State.Undo.Prev}
		}
		return true
	})
	if err != nil {
		return nil, r.explain(err)
	}
	var steps []step
	for seq := line.At; seq > line.Origin; seq = all[seq].prev {
		command, err := game.Parse(all[seq].text)
		if err != nil {
			return nil, protocol.Errorf(protocol.Refused, "change %d cannot be replayed: %v", seq, err)
		}
		steps = append(steps, step{command, all[seq].refused})
	}
	slices.Reverse(steps)
	return steps, nil
}

// scriptOf leaves out a refused command only if the console has no way to be given it.
func scriptOf(game engine.Game, start engine.State, steps []step) (engine.Script, error) {
	var commands []engine.Command
	for _, next := range steps {
		if !next.refused || consoleTakes(game, start, next.command) {
			commands = append(commands, next.command)
		}
	}
	return engine.ScriptOf(game, start, commands)
}

// consoleTakes tries a command after a move, since a console may take more before play begins than during it.
func consoleTakes(game engine.Game, start engine.State, refused engine.Command) bool {
	moves := game.Info().Moves
	if len(moves) == 0 {
		return false
	}
	move, err := game.Parse(moves[0].Text)
	if err == nil {
		_, err = engine.ScriptOf(game, start, []engine.Command{move, refused})
	}
	return err == nil
}

// maxTranscript bounds the console's output, which repeats the board every turn.
const maxTranscript = 16 << 20

func transcript(game engine.Game, start engine.State, script engine.Script) (string, *Error) {
	var out cappedText
	console := engine.Console{In: strings.NewReader(script.Input), Out: &out}
	if script.NeedsLevel {
		console.Setup.Level = game.Level(start)
	}
	if start.Program != nil {
		console.Setup.Options = engine.Options{} // The input has the level, but not the seed.
		maps.Copy(console.Setup.Options, start.Options)
		maps.Copy(console.Setup.Options, start.SecretOptions)
	}
	err := engine.Play(game, console)
	if out.overflowed {
		return "", errLongTranscript
	} else if err != nil {
		return "", protocol.Errorf(protocol.Refused, "the console cannot play this game: %v", err)
	}
	return out.text.String(), nil
}

var errLongTranscript = protocol.Errorf(protocol.Refused,
	"the transcript would be over %d MiB: export the level and the input, and run gridroom play on them", maxTranscript>>20)

type cappedText struct {
	text       strings.Builder
	overflowed bool
}

func (c *cappedText) Write(data []byte) (int, error) {
	c.overflowed = c.overflowed || c.text.Len()+len(data) > maxTranscript
	if c.overflowed {
		return 0, errLongTranscript
	}
	return c.text.Write(data)
}
