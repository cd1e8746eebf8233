package replica

import (
	"context"
	"errors"
	"slices"
	"time"

	"gridroom/room/internal/clock"
	"gridroom/room/internal/model"
	"gridroom/room/internal/store"
)

// A request id is remembered for the last idChanges changes, and beyond those
// for IDAge or maxIDChanges, whichever ends first.
const (
	idChanges    = store.MinHistory
	IDAge        = 2 * time.Minute
	maxIDChanges = 20_000
)

// requestIndex finds the change that a request made, so that a resend makes no second one.
type requestIndex struct {
	clock *clock.Clock
	seqs  map[string]uint64
	// order is oldest first.
	order []indexed
}

type indexed struct {
	key string
	seq uint64
	at  int64
}

func (x *requestIndex) forgettable(seq uint64, at int64, head uint64) bool {
	return head-seq >= maxIDChanges || head-seq >= idChanges && x.clock.Read().Wall-at > IDAge.Milliseconds()
}

func (x *requestIndex) add(seq uint64, header model.Header) {
	if header.Request != "" {
		key := requestKey(header.Member, header.Request)
		x.seqs[key] = seq
		x.order = append(x.order, indexed{key, seq, header.At})
	}
	for len(x.order) > 0 && x.forgettable(x.order[0].seq, x.order[0].at, seq) {
		if oldest := x.order[0]; x.seqs[oldest.key] == oldest.seq {
			delete(x.seqs, oldest.key)
		}
		x.order = x.order[1:]
	}
}

func (r *Replica) loadIndex(ctx context.Context) (err error) {
	if r.accepted == nil {
		r.accepted, err = readIndex(ctx, r.Clock, r.history, r.head.Seq)
	}
	return err
}

// readIndex rebuilds the index from the log, backwards from head. If the log is
// no longer head's, the next commit finds out and the index is thrown away.
func readIndex(ctx context.Context, clock *clock.Clock, history model.Log, head uint64) (*requestIndex, error) {
	info, err := history.Store.Stat(ctx, history.Code)
	if err != nil {
		return nil, err
	}
	index := &requestIndex{clock: clock, seqs: map[string]uint64{}}
	var pages [][]model.Header
	from := head
	for from > info.First {
		after := from - min(from-info.First, idChanges)
		page, err := readHeaders(ctx, history, after, from)
		if errors.Is(err, store.ErrTrimmed) {
			break
		} else if err != nil {
			return nil, err
		}
		pages, from = append(pages, page), after
		if index.forgettable(after, page[0].At, head) {
			break
		}
	}
	for _, page := range slices.Backward(pages) {
		for _, header := range page {
			from++
			index.add(from, header)
		}
	}
	return index, nil
}

func readHeaders(ctx context.Context, history model.Log, after, last uint64) ([]model.Header, error) {
	var headers []model.Header
	for after < last {
		records, err := history.Store.Entries(ctx, history.Code, after, int(last-after))
		if err != nil {
			return nil, err
		}
		if len(records) == 0 {
			return nil, model.ErrDiverged
		}
		for _, record := range records {
			header, err := model.DecodeHeader(record)
			if err != nil {
				return nil, err
			}
			headers = append(headers, header)
		}
		after += uint64(len(records))
	}
	return headers, nil
}
