// Command centrifuge is the benchmark's centrifuge peer: one channel a room on
// the in-memory broker. It checks no rules and keeps no history.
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
	flag.Parse()
	log.Fatal(serve(*tuned))
}

func serve(tuned bool) error {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return err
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
			result, err := node.Publish(event.Channel, event.Data)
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
