package room

import (
	"errors"

	"gridroom/room/internal/store"
	"gridroom/room/internal/wire"
)

// Error is a refusal: Code is one of the protocol's error codes, and Message
// says why, for a person.
type Error = wire.Error

var (
	errNoRoom      = wire.Errorf(wire.NotFound, "there is no room with that code")
	errEnded       = wire.Errorf(wire.Ended, "this room has ended")
	errBadToken    = wire.Errorf(wire.BadToken, "that token is not one of this room's")
	errLocked      = wire.Errorf(wire.Locked, "the host has locked this room")
	errUnavailable = wire.Errorf(wire.Unavailable, "the server's storage is not answering: try again in a moment")
	errRestarting  = wire.Errorf(wire.Unavailable, "the server is restarting: try again in a moment")
	errStorageFull = wire.Errorf(wire.Full, "the server's storage is full: its admin can delete rooms or raise the limit")
	errNoSpace     = wire.Errorf(wire.Full, "the server has no space for another room: its admin can delete some or raise the limit")
	errInternal    = wire.Errorf(wire.Refused, "the game could not handle that, and nothing was changed: the server's log has the details")
)

// unreadable reports a fault in one room's data, which no retry will mend.
func unreadable(err error) bool {
	return errors.Is(err, store.ErrCorrupt) || errors.Is(err, store.ErrNewerFormat)
}

// explain logs a store's failure, and returns what a client may be told of it.
func (n *Node) explain(code string, err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return errNoRoom
	case unreadable(err):
		n.log.Error("a room cannot be read", "room", code, "error", err)
		if errors.Is(err, store.ErrNewerFormat) {
			return wire.Errorf(wire.Unavailable, "this room was stored by a newer version of gridroom than the server runs")
		}
		return wire.Errorf(wire.Unavailable, "this room's stored data is damaged: the server's log has the details")
	}
	n.metrics.storeErrors.Inc()
	n.outageLog.Do(func() { n.log.Warn("the store is failing, so rooms are paused", "error", err) })
	return errUnavailable
}

// asError keeps a nil refusal from becoming an error that is not nil.
func asError(refusal *Error) error {
	if refusal == nil {
		return nil
	}
	return refusal
}
