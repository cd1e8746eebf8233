package patrol

import (
	"encoding/binary"
	"slices"

	"gridroom/engine"
)

const (
	// maxTimelineBytes bounds a timeline's memory.
	maxTimelineBytes = 24 << 20
	// A phase costs its slice and map entry, and each walker's place in both.
	phaseBytes  = 80
	walkerBytes = 8
)

// Timeline is where the walkers will be on each later turn. They ignore the
// player, so one timeline serves a whole search. Phase 0 is now, and phases
// come round again once the walkers repeat themselves.
type Timeline struct {
	ground Ground
	phases [][]Walker
	seen   map[string]int
	// loop is the phase that follows the last, or -1 until that is known.
	loop int
}

// NewTimeline starts from every piece but the player.
func NewTimeline(pieces map[string]engine.Piece, ground Ground) *Timeline {
	now := walkersOf(pieces, InOrder(pieces))
	return &Timeline{ground: ground, phases: [][]Walker{now}, seen: map[string]int{keyOf(now): 0}, loop: -1}
}

// Walkers are the walkers in a phase that Next has returned.
func (t *Timeline) Walkers(phase int) []Walker { return t.phases[phase] }

// Next is the phase one turn later. It reports false when the timeline is full.
func (t *Timeline) Next(phase int) (int, bool) {
	switch {
	case phase+1 < len(t.phases):
		return phase + 1, true
	case t.loop >= 0:
		return t.loop, true
	case len(t.phases)*(phaseBytes+walkerBytes*len(t.phases[0])) > maxTimelineBytes:
		return 0, false
	}
	walkers := slices.Clone(t.phases[phase])
	advance(walkers, t.ground)
	key := keyOf(walkers)
	if earlier, repeats := t.seen[key]; repeats {
		t.loop = earlier
		return earlier, true
	}
	t.seen[key] = phase + 1
	t.phases = append(t.phases, walkers)
	return phase + 1, true
}

// keyOf leaves out rows, which never change.
func keyOf(walkers []Walker) string {
	key := make([]byte, 0, 2*len(walkers))
	for _, walker := range walkers {
		key = binary.LittleEndian.AppendUint16(key, uint16((walker.col+1)*walker.heading))
	}
	return string(key)
}
