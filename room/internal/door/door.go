// Package door lets testkit/simkit run a node on a faulty store and a wrong clock,
// without package room exporting either.
package door

import (
	"gridroom/room/internal/clock"
	"gridroom/room/internal/store"
)

// NewStore returns a *room.Store, and the clock that a node on it reads. Package room sets it.
var NewStore func(store.Store) (any, *clock.Clock)
