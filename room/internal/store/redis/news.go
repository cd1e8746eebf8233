package redis

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/internal/store"
)

const (
	beatInterval = 500 * time.Millisecond
	// silenceLimit is how long a subscription may hear no beat and be kept.
	silenceLimit     = 2 * time.Second
	resubscribePause = 250 * time.Millisecond
)

var errSilent = errors.New("the subscription has gone silent")

// news turns pub/sub messages into notices, over one connection for all rooms.
//
// It tests that connection by publishing beats to itself through the master. A
// PING would not do: a master that Sentinel has replaced still answers one.
// Channels are plain, because sharded ones need a connection per Cluster slot.
type news struct {
	servers *servers
	// prefix holds the database number, which channels otherwise ignore.
	prefix      string
	beatChannel string
	log         *slog.Logger

	followers store.Followers
	// changed signals that the followed rooms may differ from those subscribed to.
	changed chan struct{}
	// broken belongs to run. It keeps an outage to two lines in the log.
	broken bool
}

func newNews(servers *servers, prefix string, log *slog.Logger) *news {
	prefix += strconv.Itoa(servers.database) + ":"
	return &news{
		servers: servers, prefix: prefix + "news:", beatChannel: prefix + "beat:" + rand.Text(), log: log,
		changed: make(chan struct{}, 1),
	}
}

func (n *news) channel(code string) string { return n.prefix + code }

func (n *news) follow(code string, notify func(store.Notice)) (stop func()) {
	remove := n.followers.Add(code, notify)
	signal(n.changed)
	return func() {
		remove()
		signal(n.changed)
	}
}

func signal(flag chan struct{}) {
	select {
	case flag <- struct{}{}:
	default:
	}
}

func (n *news) beat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	master, err := n.servers.master(ctx, n.beatChannel, "")
	if err != nil {
		return err
	}
	return master.Publish(ctx, n.beatChannel, "").Err()
}

func (n *news) run(ctx context.Context) {
	for {
		err := n.subscribe(ctx)
		if ctx.Err() != nil {
			return
		}
		if !n.broken {
			n.log.Warn("lost the Redis subscription; rooms poll until it is back", "error", err)
		}
		n.broken = true
		n.servers.refresh()
		sleep(ctx, resubscribePause)
	}
}

// subscribe holds one connection until it fails.
func (n *news) subscribe(ctx context.Context) error {
	master, err := n.servers.master(ctx, n.beatChannel, "")
	if err != nil {
		return err
	}
	connection := master.Subscribe(ctx)
	defer connection.Close()
	if err := connection.Subscribe(ctx, n.beatChannel); err != nil {
		return err
	}
	heard, ended := make(chan struct{}, 1), make(chan struct{})
	var readErr error
	go func() {
		defer close(ended)
		readErr = n.receive(ctx, connection, heard)
	}()
	defer func() {
		// Only Close interrupts a read.
		_ = connection.Close()
		<-ended
	}()

	beats := time.NewTicker(beatInterval)
	defer beats.Stop()
	subscribed, unheard := map[string]bool{}, time.Duration(0)
	for err = n.update(ctx, connection, subscribed); err == nil; {
		select {
		case <-n.changed:
			err = n.update(ctx, connection, subscribed)
		case <-heard:
			if n.broken {
				n.log.Info("the Redis subscription is back")
			}
			n.broken, unheard = false, 0
		case <-beats.C:
			// Counting beats, not time, forgives a pause of this process.
			if unheard += beatInterval; unheard > silenceLimit {
				return errSilent
			}
			err = n.beat(ctx)
		case <-ended:
			return readErr
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return err
}

// update makes the connection's channels, and subscribed, match the followers.
func (n *news) update(ctx context.Context, connection *goredis.PubSub, subscribed map[string]bool) error {
	for code := range subscribed {
		subscribed[code] = false
	}
	var added, dropped []string
	for _, code := range n.followers.Codes() {
		if _, known := subscribed[code]; !known {
			added = append(added, n.channel(code))
		}
		subscribed[code] = true
	}
	for code, followed := range subscribed {
		if !followed {
			dropped = append(dropped, n.channel(code))
			delete(subscribed, code)
		}
	}
	if len(added) > 0 {
		if err := connection.Subscribe(ctx, added...); err != nil {
			return fmt.Errorf("subscribing: %w", err)
		}
	}
	if len(dropped) > 0 {
		return connection.Unsubscribe(ctx, dropped...)
	}
	return nil
}

func (n *news) receive(ctx context.Context, connection *goredis.PubSub, heard chan struct{}) error {
	for {
		received, err := connection.Receive(ctx)
		if err != nil {
			return err
		}
		switch message := received.(type) {
		case *goredis.Subscription:
			// What was published before this moment is lost, so the room must look.
			if code, isRoom := strings.CutPrefix(message.Channel, n.prefix); isRoom && message.Kind == "subscribe" {
				n.followers.Notify(code, store.Notice{})
			}
		case *goredis.Message:
			if code, isRoom := strings.CutPrefix(message.Channel, n.prefix); isRoom {
				n.followers.Notify(code, decodeNotice(message.Payload))
			} else {
				signal(heard)
			}
		}
	}
}

// decodeNotice reads what room.lua's announce wrote: the node, then perhaps the
// number that the entries follow and each one's id and data. Anything else is a
// notice without entries, which makes the room look for itself.
func decodeNotice(payload string) store.Notice {
	var parts []string
	for payload != "" {
		lengthText, rest, _ := strings.Cut(payload, ":")
		length, err := strconv.Atoi(lengthText)
		if err != nil || length < 0 || length > len(rest) {
			return store.Notice{}
		}
		parts, payload = append(parts, rest[:length]), rest[length:]
	}
	if len(parts) == 1 {
		return store.Notice{Node: parts[0]}
	}
	if len(parts) == 0 || len(parts)%2 != 0 {
		return store.Notice{}
	}
	seq, err := strconv.ParseUint(parts[1], 10, 64)
	if err != nil {
		return store.Notice{}
	}
	notice := store.Notice{Node: parts[0]}
	for rest := parts[2:]; len(rest) > 0; rest = rest[2:] {
		seq++
		// The id is cloned because a room keeps it, and would keep the message too.
		head := store.Head{Seq: seq, ID: strings.Clone(rest[0])}
		notice.Entries = append(notice.Entries, store.Record{Head: head, Data: []byte(rest[1])})
	}
	return notice
}
