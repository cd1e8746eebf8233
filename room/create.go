package room

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"time"

	"gridroom/engine"
	"gridroom/room/internal/identity"
	"gridroom/room/internal/model"
	"gridroom/room/internal/rules"
	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

// Create makes the room that a JSON body asks for, and returns its code and its
// host's token. A copy is made with the rights of token in the room it copies.
func (n *Node) Create(ctx context.Context, body []byte, token string) (code, hostToken string, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	state, refusal := n.firstState(ctx, body, token)
	if refusal != nil {
		return "", "", refusal
	}
	if !n.hasSpace(1) {
		n.measureUsage() // Rooms may have been deleted since.
		if !n.hasSpace(1) {
			return "", "", errNoSpace
		}
	}
	for err = store.ErrExists; errors.Is(err, store.ErrExists); {
		code = identity.NewCode()
		err = n.storeRoom(ctx, code, state)
	}
	if err != nil {
		return "", "", n.explain(code, err)
	}
	n.log.Info("room created", "room", code, "game", state.Game.Game)
	return code, identity.Sign(state.Identity.Key, state.Seat.ID, state.Seat.Name), nil
}

func (n *Node) storeRoom(ctx context.Context, code string, state *model.State) error {
	snapshot, _ := model.Point{State: state, At: time.Now().UnixMilli()}.Snapshot()
	err := n.store.Create(ctx, code, store.Record{Head: store.Head{ID: identity.NewID()}, Data: snapshot})
	if err == nil {
		n.storedRooms.Add(1)
		n.storedBytes.Add(int64(len(snapshot)))
	}
	return err
}

func (n *Node) firstState(ctx context.Context, body []byte, token string) (*model.State, *Error) {
	var asked wire.Creation
	if refusal := wire.Parse(body, &asked); refusal != nil {
		return nil, refusal
	}
	state := &model.State{Identity: model.Identity{Key: identity.NewKey()}}
	var refusal *Error
	if asked.From != nil {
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
	if state.Settings, refusal = rules.Configured(defaults, asked.Settings); refusal != nil {
		return nil, refusal
	}
	state.Seat = model.Person{ID: identity.NewID(), Name: rules.ChosenName(state.Settings, asked.Name)}
	state.Roles = map[string]model.Role{state.Seat.ID: {Name: state.Seat.Name, Role: model.Host}}
	return state, nil
}

func (n *Node) openLevel(level wire.Level) (position engine.State, refusal *Error) {
	refusal = n.guard(func() (refusal *Error) {
		position, refusal = n.games.Open(level)
		return refusal
	})
	return position, refusal
}

func (n *Node) checkCreateKey(key string) *Error {
	given, wanted := sha256.Sum256([]byte(key)), sha256.Sum256([]byte(n.config.CreateKey))
	switch {
	case !n.NeedsCreateKey() || subtle.ConstantTimeCompare(given[:], wanted[:]) == 1:
		return nil
	case key == "":
		return wire.Errorf(wire.Forbidden, "this server needs a create key to make a room: ask its admin")
	}
	return wire.Errorf(wire.Forbidden, "that is not this server's create key")
}

func (n *Node) copyPosition(ctx context.Context, asked wire.Creation, token string) (position, start engine.State, refusal *Error) {
	if asked.From.Code == "" {
		return position, start, wire.Missing("from.code")
	}
	source, refusal := n.visit(asked.From.Code, token, nil)
	if refusal != nil {
		return position, start, refusal
	}
	allowed := source.state.Settings.AllowCopies
	if refusal := n.checkCreateKey(asked.CreateKey); refusal != nil && !allowed {
		return position, start, refusal
	}
	point := source.point
	if asked.From.Seq != nil {
		if point, refusal = source.at(ctx, *asked.From.Seq); refusal != nil {
			return position, start, refusal
		}
	}
	position, start = point.State.Game, point.State.Game
	if position.HasSecrets() && !source.view(point).Secrets && !allowed {
		return position, start, wire.Errorf(wire.Forbidden, "a copy would show you what this game hides: a host can allow copies")
	}
	if position.Status != engine.Playing {
		start = point.State.Start // So that there is something to play again.
	}
	return position, start, nil
}
