// Command floor is the least that a fan-out server can do: over raw TCP, it
// copies each line from a room's player to its viewers, with one write each.
//
// A client's first line is "ROOM player" or "ROOM viewer", and is echoed.
package main

import (
	"bufio"
	"fmt"
	"log"
	"net"
	"strings"
	"sync"
)

type room struct {
	mu      sync.Mutex
	viewers []net.Conn
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("floor is serving on tcp://%s\n", listener.Addr())
	var rooms sync.Map
	for {
		conn, err := listener.Accept()
		if err != nil {
			log.Fatal(err)
		}
		go serve(conn, &rooms)
	}
}

func serve(conn net.Conn, rooms *sync.Map) {
	lines := bufio.NewReaderSize(conn, 256)
	hello, err := lines.ReadString('\n')
	if err != nil {
		return
	}
	name, role, _ := strings.Cut(hello, " ")
	found, _ := rooms.LoadOrStore(name, &room{})
	r := found.(*room)
	r.mu.Lock()
	r.viewers = append(r.viewers, conn)
	r.mu.Unlock()
	if _, err := conn.Write([]byte(hello)); err != nil || role != "player\n" {
		return
	}
	for {
		move, err := lines.ReadSlice('\n')
		if err != nil {
			return
		}
		r.broadcast(move)
	}
}

func (r *room) broadcast(move []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, viewer := range r.viewers {
		// The generator notices a viewer that misses a move.
		_, _ = viewer.Write(move)
	}
}
