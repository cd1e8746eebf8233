package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gridroom/cmd/bench/internal/crowd"
)

// prepareGridroom sets the command up, and starts Redis on the server's cores.
func (s *stage) prepareGridroom() error {
	s.command = []string{
		s.Gridroom, "serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0",
		"--command-rate", "0", "--log-level", "warn",
	}
	if s.server == embedded {
		s.command = append(s.command, "--data", s.dir)
		return nil
	}
	address, err := s.startRedis()
	s.command = append(s.command, "--redis", "redis://"+address)
	return err
}

// startRedis starts one that syncs every write.
func (s *stage) startRedis() (address string, err error) {
	port, err := freePort()
	if err != nil {
		return "", err
	}
	redis, _, err := launch(s.ctx, s.cores, "Ready to accept connections", "redis-server", "--bind", "127.0.0.1",
		"--port", port, "--dir", s.dir, "--save", "", "--appendonly", "yes", "--appendfsync", "always")
	if err == nil {
		s.processes = append(s.processes, redis)
	}
	return "127.0.0.1:" + port, err
}

// createRoom makes a survival game on an empty map, where the player can walk for ever.
func (s *stage) createRoom(side int) (room crowd.Gridroom, err error) {
	ground := strings.Repeat(".", side-2)
	level := ".P" + ground + "\n" + strings.Repeat(ground+"..\n", side-2) + ground + "E.\n"
	body, err := json.Marshal(map[string]string{"game": "survival", "level": level})
	if err != nil {
		return room, err
	}
	err = crowd.Call(http.MethodPost, s.url+"/api/rooms", string(body), &room)
	s.codes = append(s.codes, room.Code)
	return room, err
}

type roomState struct {
	Stats struct{ Turns int }
	Poll  struct{ Tally map[string]int }
}

func (s *stage) readRoom(code string) (roomState, error) {
	var reply struct{ State roomState }
	err := crowd.Call(http.MethodGet, s.url+"/api/rooms/"+code, "", &reply)
	return reply.State, err
}

// checkStored kills the server, and asks a new one on the same store for each room.
func (s *stage) checkStored() error {
	s.processes[len(s.processes)-1].kill()
	if err := s.start(); err != nil {
		return err
	}
	for _, code := range s.codes {
		state, err := s.readRoom(code)
		if err != nil {
			return err
		}
		if state.Stats.Turns != s.Moves() {
			return fmt.Errorf("%d moves were acknowledged, and %d stored", s.Moves(), state.Stats.Turns)
		}
	}
	return nil
}

// allocated is the bytes that gridroom has allocated so far, and 0 for another server.
func (s *stage) allocated() (float64, error) {
	if !s.isGridroom() {
		return 0, nil
	}
	return s.metric("go_memstats_alloc_bytes_total")
}

// metric adds up all the series of one of gridroom's metrics.
func (s *stage) metric(name string) (total float64, err error) {
	var metrics strings.Builder
	if err := crowd.Call(http.MethodGet, s.adminURL+"/metrics", "", &metrics); err != nil {
		return 0, err
	}
	if !strings.Contains(metrics.String(), name) {
		return 0, errors.New("the server has no metric " + name)
	}
	for line := range strings.Lines(metrics.String()) {
		if strings.HasPrefix(line, name) {
			words := strings.Fields(line)
			count, err := strconv.ParseFloat(words[len(words)-1], 64)
			if err != nil {
				return 0, err
			}
			total += count
		}
	}
	return total, nil
}

// profile starts to save one of gridroom's profiles if they were asked for, and
// returns a function that waits for it.
func (s *stage) profile(label, route string) (wait func()) {
	if s.Profiles == "" || !s.isGridroom() {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		file, err := os.CreateTemp(s.Profiles, fmt.Sprintf("%s-%s-%s-*.prof", s.row, s.server, label))
		if err == nil {
			defer file.Close()
			err = crowd.Call(http.MethodGet, s.adminURL+"/debug/pprof/"+route, "", file)
		}
		if err != nil {
			log.Printf("no profile: %v", err)
			return
		}
		log.Printf("saved %s", filepath.Base(file.Name()))
	}()
	return func() { <-done }
}
