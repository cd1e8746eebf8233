package redis

import (
	"strconv"

	"gridroom/room/internal/store"
)

// reply reads a script's answer item by item. An item of the wrong kind reads as
// zero and is remembered, so a caller checks once, with err.
type reply struct {
	items []any
	// garbled is shared with the nested lists.
	garbled *bool
}

func newReply(items []any) *reply { return &reply{items: items, garbled: new(bool)} }

func (r *reply) err() error {
	if *r.garbled {
		return damaged("one of its values is unreadable")
	}
	return nil
}

func (r *reply) more() bool { return len(r.items) > 0 }

func (r *reply) next() any {
	if !r.more() {
		*r.garbled = true
		return nil
	}
	item := r.items[0]
	r.items = r.items[1:]
	return item
}

func (r *reply) list() *reply {
	items, ok := r.next().([]any)
	*r.garbled = *r.garbled || !ok
	return &reply{items: items, garbled: r.garbled}
}

func (r *reply) text() string {
	text, ok := r.next().(string)
	*r.garbled = *r.garbled || !ok
	return text
}

// optionalBytes is nil only for a Lua false.
func (r *reply) optionalBytes() []byte {
	if text, ok := r.next().(string); ok {
		return []byte(text)
	}
	return nil
}

func (r *reply) number() uint64 {
	switch item := r.next().(type) {
	case int64:
		return uint64(item)
	case string:
		if number, err := strconv.ParseUint(item, 10, 64); err == nil {
			return number
		}
	}
	*r.garbled = true
	return 0
}

func (r *reply) head() store.Head { return store.Head{Seq: r.number(), ID: r.text()} }

func (r *reply) record() store.Record { return store.Record{Head: r.head(), Data: []byte(r.text())} }

func (r *reply) records() (records []store.Record) {
	for r.more() {
		records = append(records, r.record())
	}
	return records
}
