// Command centrifuge is the benchmark's centrifuge peer: one channel a room. It
// checks no rules, and keeps no history unless it is given a Redis.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/centrifugal/centrifuge"
)

func main() {
	tuned := flag.Bool("tuned", false, "use the library's settings for less memory and larger batches")
	redis := flag.String("redis", "", "publish through the Redis at this address, with history")
	flag.Parse()
	log.Fatal(serve(*tuned, *redis))
}

func useRedis(node *centrifuge.Node, address string) error {
	shard, err := centrifuge.NewRedisShard(node, centrifuge.RedisShardConfig{Address: address})
	if err != nil {
		return err
	}
	broker, err := centrifuge.NewRedisBroker(node, centrifuge.RedisBrokerConfig{Shards: []*centrifuge.RedisShard{shard}})
	if err == nil {
		node.SetBroker(broker)
	}
	return err
}

func serve(tuned bool, redis string) error {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return err
	}
	var history []centrifuge.PublishOption
	if redis != "" {
		if err := useRedis(node, redis); err != nil {
			return err
		}
		history = append(history, centrifuge.WithHistory(100_000, 24*time.Hour))
	}
	var sockets centrifuge.WebsocketConfig
	settings := centrifuge.ConnectReply{Credentials: &centrifuge.Credentials{}}
	if tuned {
		sockets = centrifuge.WebsocketConfig{ReadBufferSize: 512, UseWriteBufferPool: true}
		settings.MaxMessagesInFrame = -1
		settings.WriteDelay = time.Millisecond
		settings.WriteWithTimer = true
	}
	node.OnConnecting(func(_ context.Context, event centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		reply := settings
		// The generator gives its room as the client's name.
		reply.Subscriptions = map[string]centrifuge.SubscribeOptions{event.Name: {}}
		return reply, nil
	})
	node.OnConnect(func(client *centrifuge.Client) {
		client.OnPublish(func(event centrifuge.PublishEvent, reply centrifuge.PublishCallback) {
			// Publishing here leaves the sender's details out of every message.
			result, err := node.Publish(event.Channel, event.Data, history...)
			reply(centrifuge.PublishReply{Result: &result}, err)
		})
	})
	if err := node.Run(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("centrifuge is serving on http://%s\n", listener.Addr())
	return http.Serve(listener, centrifuge.NewWebsocketHandler(node, sockets))
}
