package hub

import (
	"context"
	"errors"
	"net/http"

	"gridroom/room/protocol"
)

// compare holds a pasted run of a student's program against the rules.
func (h *Hub) compare(w http.ResponseWriter, r *http.Request) error {
	if h.config.Compare == nil {
		return protocol.Errorf(protocol.NotFound, "this server compares no programs")
	}
	return h.withText(w, r, h.pastes, func(body []byte) error {
		return h.inTurn(w, r, h.comparisons, http.StatusOK, jsonType, func() ([]byte, error) {
			comparison, err := h.config.Compare(r.Context(), h.callerOf(r).String(), body)
			if _, isRefusal := errors.AsType[*protocol.Error](err); isRefusal {
				return nil, err
			} else if err != nil {
				return nil, protocol.Errorf(protocol.BadRequest, "%v", err)
			}
			return comparison, nil
		})
	})
}

// Checks plays lecturers' own games for students who check their programs. Its methods take and give
// JSON, share their own work out between callers, and refuse with a *protocol.Error.
type Checks interface {
	// Book gives the fixed set of games, and Play any one more.
	Book(ctx context.Context, caller, game string, request []byte) (string, error)
	Play(ctx context.Context, caller, game string, request []byte) (string, error)
}

func (h *Hub) check(answer func(Checks, context.Context, string, string, []byte) (string, error)) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		if h.config.Checks == nil {
			return protocol.Errorf(protocol.NotFound, "this server checks no programs")
		}
		return h.withText(w, r, h.pastes, func(body []byte) error {
			text, err := answer(h.config.Checks, r.Context(), h.callerOf(r).String(), r.PathValue("game"), body)
			if err != nil {
				return err
			}
			return reply(w, r, http.StatusOK, jsonType, text)
		})
	}
}
