package room

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strings"

	"gridroom/engine"
	"gridroom/room/internal/failure"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/replica"
	"gridroom/room/internal/rules/people"
	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// Create makes the room that a JSON body asks for, and returns its code and its
// host's token. A copy is made with the rights of token in the room it copies.
func (n *Node) Create(ctx context.Context, body []byte, token string) (code, hostToken string, err error) {
	ctx, cancel := context.WithTimeout(ctx, replica.Patience)
	defer cancel()
	state, refusal := n.firstState(ctx, body, token)
	if refusal != nil {
		return "", "", refusal
	}
	if !n.env.Usage.HasSpaceForRoom(ctx) {
		return "", "", failure.NoSpace
	}
	for err = store.ErrExists; errors.Is(err, store.ErrExists); {
		code = identity.NewCode()
		err = n.env.Create(ctx, code, state)
	}
	if err != nil {
		return "", "", n.env.Failures.Explain(code, err)
	}
	n.env.Log.Info("room created", "room", code, "game", state.Game.Game)
	return code, people.Token(state, state.Seat, 0), nil
}

func (n *Node) firstState(ctx context.Context, body []byte, token string) (*model.State, *Error) {
	var asked wire.Creation
	if refusal := wire.Parse(body, &asked); refusal != nil {
		return nil, refusal
	}
	if asked.StudentNumbers && !asked.ReportNames {
		return nil, protocol.Errorf(protocol.BadRequest, `"student_numbers" needs "report_names"`)
	}
	state := &model.State{}
	state.Identity = model.Identity{Key: identity.NewKey(), ReportNames: asked.ReportNames, StudentNumbers: asked.StudentNumbers}
	var refusal *Error
	if asked.Lesson != nil {
		refusal = n.beginLesson(state, asked)
	} else if asked.From != nil {
		state.Game, state.Start, refusal = n.copyPosition(ctx, asked, token)
	} else if refusal = n.checkCreateKey(asked.CreateKey); refusal == nil {
		state.Game, refusal = n.openLevel(asked.Level)
		state.Start = state.Game
	}
	if refusal != nil {
		return nil, refusal
	}

	defaults := model.Settings{Editing: model.EditingOpen, Names: model.NamesFree}
	if state.Game.HasSecrets() {
		defaults.Editing = model.EditingInvite // Or the player could edit from a second tab, and see them.
	}
	if taught := state.Lesson.Plan; taught != nil {
		defaults.Editing, defaults.Title = model.EditingInvite, people.CleanTitle(taught.Title)
	}
	if state.Settings, refusal = people.Configured(defaults, asked.Settings); refusal != nil {
		return nil, refusal
	}
	if asked.Lobby {
		state.Match.Lobby = &model.Lobby{}
	}
	state.Seat = model.Person{ID: identity.NewID(), Name: people.ChosenName(state.Settings, asked.Name)}
	state.Roles = map[string]model.Role{state.Seat.ID: {Name: state.Seat.Name, Role: model.Host}}
	return state, nil
}

func (n *Node) openLevel(level wire.Level) (position engine.State, refusal *Error) {
	refusal = n.env.Failures.Guard(func() (refusal *Error) {
		position, refusal = n.env.Games.Open(level)
		return refusal
	})
	return position, refusal
}

func (n *Node) checkCreateKey(key string) *Error {
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(key))), sha256.Sum256([]byte(n.createKey))
	switch {
	case !n.NeedsCreateKey() || subtle.ConstantTimeCompare(given[:], wanted[:]) == 1:
		return nil
	case key == "":
		return protocol.Errorf(protocol.Forbidden, "this server needs a create key to make a room: ask its admin")
	}
	return protocol.Errorf(protocol.Forbidden, "that is not this server's create key")
}

var errCopyTooEarly = protocol.Errorf(protocol.Forbidden,
	"a copy could show you the answer: take one when the question or the challenge is over")

func (n *Node) copyPosition(ctx context.Context, asked wire.Creation, token string) (position, start engine.State, refusal *Error) {
	if asked.From.Code == "" {
		return position, start, wire.Missing("from.code")
	}
	source, refusal := n.read(asked.From.Code, token)
	if refusal != nil {
		return position, start, refusal
	}
	if !source.host && source.state.AwaitsAnswer() {
		return position, start, errCopyTooEarly
	}
	allowed := source.state.Settings.AllowCopies
	if refusal := n.checkCreateKey(asked.CreateKey); refusal != nil && !allowed {
		return position, start, refusal
	}
	revision := source.head
	if asked.From.Seq != nil {
		if revision, refusal = source.visibleAt(ctx, *asked.From.Seq); refusal != nil {
			return position, start, refusal
		}
	}
	position, start = revision.State.Game, revision.State.Game
	if position.HasSecrets() && !source.view(revision).Secrets && !allowed {
		return position, start, protocol.Errorf(protocol.Forbidden, "a copy would show you what this game hides: a host can allow copies")
	}
	if position.Status != engine.Playing {
		start = revision.State.Start // So that there is something to play again.
	}
	return position, start, nil
}
