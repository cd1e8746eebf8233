package main

import (
	"cmp"
	"strings"
)

// figure is something measured, in the words of the report: a load, a colon and a measure.
type figure string

func (f figure) load() string {
	load, _, _ := strings.Cut(string(f), ":")
	return load
}

const (
	lectureCPU   figure = "1,000 viewers, 10 moves/s: CPU µs per update"
	lectureP50   figure = "1,000 viewers, 10 moves/s: p50 ms"
	lectureP99   figure = "1,000 viewers, 10 moves/s: p99 ms"
	lectureBytes figure = "1,000 viewers, 10 moves/s: bytes per update"

	hallCPU   figure = "5,000 viewers, 5 moves/s: CPU µs per update"
	hallP99   figure = "5,000 viewers, 5 moves/s: p99 ms"
	hallCores figure = "5,000 viewers, 200 moves/s, unpinned: cores used"

	roomsCPU     figure = "200 rooms of 30, 2 moves/s each: CPU µs per update"
	roomsRedis   figure = "200 rooms of 30, 2 moves/s each: of that CPU, in Redis"
	roomsGarbage figure = "200 rooms of 30, 2 moves/s each: kB allocated per move"
	roomsP50     figure = "200 rooms of 30, 2 moves/s each: p50 ms"
	roomsP99     figure = "200 rooms of 30, 2 moves/s each: p99 ms"

	rateMoves figure = "1,000 viewers: moves/s with p99 under 100 ms"
	rateBusy  figure = "1,000 viewers: generator busy at that rate, %"

	idleMemory figure = "10,000 idle viewers: KiB per viewer"

	smallBytes figure = "One move, 10 by 10: bytes"
	largeBytes figure = "One move, 200 by 200: bytes"
	oldBytes   figure = "One move after 110,000: bytes"
	smallCPU   figure = "One move, 10 by 10: CPU µs"
	largeCPU   figure = "One move, 200 by 200: CPU µs"
	oldCPU     figure = "One move after 110,000: CPU µs"

	flowingP99       figure = "900 of 1,000 viewers, all reading: p99 ms"
	stalledP99       figure = "900 of 1,000 viewers, the rest stalled: p99 ms"
	flowingMemory    figure = "1,000 viewers, all reading: MiB"
	stalledMemory    figure = "1,000 viewers, 100 stalled: MiB"
	stalledDropped   figure = "100 stalled viewers: dropped"
	stalledUncounted figure = "100 stalled viewers: neither caught up nor counted"

	socketCPU  figure = "400 viewers on sockets, 5 moves/s: CPU µs per update"
	socketP99  figure = "400 viewers on sockets, 5 moves/s: p99 ms"
	pollingCPU figure = "400 viewers who poll, 5 moves/s: CPU µs per update"
	pollingP99 figure = "400 viewers who poll, 5 moves/s: p99 ms"

	smallJoin figure = "1,000 join at once: CPU µs each"
	largeJoin figure = "5,000 join at once: CPU µs each"
	smallVote figure = "1,000 vote at once: CPU µs each"
	largeVote figure = "5,000 vote at once: CPU µs each"
)

// target bounds one of gridroom's figures: by itself, as a multiple of a peer's
// same figure, or as a multiple of another figure of its own.
type target struct {
	figure  figure
	bound   bound
	limit   float64
	peer    string
	against figure
	// only is the one store that it is for, if not both.
	only string
}

type bound string

const (
	atMost  bound = "at most"
	atLeast bound = "at least"
	exactly bound = "exactly"
)

const (
	// flat allows for the noise in a cost that should not grow.
	flat = 1.2
	// linear is for the cost of each of five times as many. Were the work to grow
	// with the square of the crowd, that would be 5.
	linear = 1.5
)

var targets = []target{
	{figure: lectureCPU, bound: atMost, limit: 0.8, peer: centrifuge},
	{figure: lectureCPU, bound: atMost, limit: 1, peer: colyseus},
	{figure: lectureCPU, bound: atMost, limit: 1.4, peer: floor},
	{figure: lectureP99, bound: atMost, limit: 0.85, peer: centrifuge},
	{figure: hallCPU, bound: atMost, limit: 1.15, against: lectureCPU},
	{figure: hallCores, bound: atLeast, limit: 1.1},
	{figure: roomsCPU, bound: atMost, limit: 1.15, peer: durableCentrifuge, only: embedded},
	{figure: roomsP50, bound: atMost, limit: 1.5, peer: durableCentrifuge, only: embedded},
	{figure: roomsP99, bound: atMost, limit: 4, peer: durableCentrifuge, only: embedded},
	{figure: rateMoves, bound: atLeast, limit: 10, peer: centrifuge},
	{figure: rateMoves, bound: atLeast, limit: 5000},
	{figure: idleMemory, bound: atMost, limit: 0.6, peer: centrifuge},
	{figure: smallBytes, bound: atMost, limit: 160},
	{figure: oldBytes, bound: atMost, limit: 160},
	{figure: largeBytes, bound: exactly, limit: 1, against: smallBytes},
	{figure: largeCPU, bound: atMost, limit: flat, against: smallCPU},
	{figure: oldCPU, bound: atMost, limit: flat, against: smallCPU},
	{figure: stalledP99, bound: atMost, limit: 1.2, against: flowingP99},
	{figure: stalledMemory, bound: atMost, limit: flat, against: flowingMemory},
	{figure: stalledUncounted, bound: exactly, limit: 0},
	{figure: pollingCPU, bound: atMost, limit: 5, against: socketCPU},
	{figure: pollingP99, bound: atMost, limit: 150},
	{figure: largeJoin, bound: atMost, limit: linear, against: smallJoin},
	{figure: largeVote, bound: atMost, limit: linear, against: smallVote},
}

// judge returns the figure or ratio that a target bounds. It is not known if
// either side went unmeasured.
func (t target) judge(r *results, store string) (value float64, met, known bool) {
	value, known = r.median(store, t.figure)
	base, baseKnown := 1.0, true
	switch {
	case t.peer != "":
		base, baseKnown = r.median(t.peer, t.figure)
	case t.against != "":
		base, baseKnown = r.median(store, t.against)
	}
	value /= base
	met = value == t.limit || t.bound == atMost && value < t.limit || t.bound == atLeast && value > t.limit
	return value, met, known && baseKnown && cmp.Or(t.only, store) == store
}
