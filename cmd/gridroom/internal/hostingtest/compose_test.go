//go:build linux

package hostingtest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
	"gridroom/room/testkit"
)

// service is one of the compose file's, as Compose resolves it.
type service struct {
	Profiles    []string
	Entrypoint  []string
	Command     []string
	Tmpfs       []string
	Environment map[string]*string
	Healthcheck struct{ Test []string }
	Restart     string
	Ports       []struct {
		Published string
		HostIP    string `json:"host_ip"`
	}
	Volumes []struct{ Type, Source, Target string }
}

// composeServices has Compose validate the file, given the text of an admin's .env.
func composeServices(t *testing.T, dotEnv string) map[string]service {
	t.Helper()
	return startedServices(t, "COMPOSE_PROFILES=scale\n"+dotEnv)
}

// startedServices are those that a plain "docker compose up" starts.
func startedServices(t *testing.T, dotEnv string) map[string]service {
	t.Helper()
	testkit.Slow(t)
	compose := []string{"docker", "compose"}
	if exec.Command("docker", "compose", "version").Run() != nil {
		compose = []string{testkit.FindProgram(t, "", "docker-compose")}
	}
	envFile := filepath.Join(t.TempDir(), ".env")
	testkit.Must(t, os.WriteFile(envFile, []byte(dotEnv), 0o600))
	resolved := testkit.Run(t, rig.Repository, nil, append(compose, "--env-file", envFile, "config", "--format", "json")...)
	var project struct{ Services map[string]service }
	testkit.Must(t, json.Unmarshal([]byte(resolved), &project))
	return project.Services
}

// stack runs the compose file's commands and environments as plain processes. A
// container's addresses become loopback ports, and its volume becomes a folder.
type stack struct {
	t         *testing.T
	services  map[string]service
	addresses map[string]string // by "service:port"
	volume    string
}

func newStack(t *testing.T, dotEnv string) *stack {
	return &stack{t: t, services: composeServices(t, dotEnv), addresses: map[string]string{}, volume: t.TempDir()}
}

func (s *stack) address(inCompose string) string {
	if s.addresses[inCompose] == "" {
		s.addresses[inCompose] = testkit.FreeAddress(s.t)
	}
	return s.addresses[inCompose]
}

var containerAddress = regexp.MustCompile(`\w*:\d+`)

func (s *stack) environment(name string) (env []string) {
	for variable, value := range s.services[name].Environment {
		if value == nil {
			continue
		}
		for _, volume := range s.services[name].Volumes {
			if *value == volume.Target {
				value = &volume.Source
			}
		}
		env = append(env, variable+"="+containerAddress.ReplaceAllStringFunc(*value, func(address string) string {
			if address[0] == ':' {
				address = name + address
			}
			if host, _, _ := strings.Cut(address, ":"); s.services[host].Restart == "" {
				s.t.Fatalf("%s of %s names %s, which is no service", variable, name, host)
			}
			return s.address(address)
		}))
	}
	return env
}

// launchRedis runs the service's entry point. A script stands in for the image's own.
func (s *stack) launchRedis() *testkit.Process {
	redis, bin := s.services["redis"], s.t.TempDir()
	standIn := fmt.Sprintf("#!/bin/sh\n[ $1 = redis-server ] && shift && exec %q \"$@\" --bind 127.0.0.1 --port %s\n",
		testkit.FindProgram(s.t, "GRIDROOM_TEST_REDIS", "redis-server"), portOf(s.address("redis:6379")))
	testkit.Run(s.t, bin, nil, "sh", "-c", `printf %s "$0" >docker-entrypoint.sh && chmod +x docker-entrypoint.sh`, standIn)
	testkit.FindProgram(s.t, "", "redis-check-aof")
	words := slices.Concat(redis.Entrypoint, redis.Command)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "$$", "$") // Compose prints them still escaped.
	}
	return testkit.Start(s.t, s.volume, []string{"PATH=" + bin + ":" + os.Getenv("PATH")}, words...)
}

func (s *stack) startRedis() *testkit.Process {
	redis, port, p := s.services["redis"], portOf(s.address("redis:6379")), s.launchRedis()
	probe := redis.Healthcheck.Test[1:]
	probe = slices.Concat([]string{testkit.FindProgram(s.t, "", probe[0]), "-p", port}, probe[1:])
	p.Await("Redis is healthy", func() bool { return testkit.Command("", nil, probe...).Run() == nil })
	return p
}

func (s *stack) startServer(name string) *rig.Server {
	dir := s.t.TempDir()
	p := testkit.Start(s.t, dir, s.environment(name), append([]string{rig.Program(s.t)}, s.services[name].Command...)...)
	p.Await(name+" is healthy", func() bool { return s.healthy(name) })
	if written, _ := os.ReadDir(dir); len(written) > 0 {
		s.t.Errorf("%s wrote %v, but its container is read-only", name, written)
	}
	started := rig.Serving(s.t, p)
	started.MetricsURL = "http://" + s.address(name+":9090")
	return started
}

func (s *stack) healthy(name string) bool {
	probe := s.services[name].Healthcheck.Test // CMD gridroom ...
	return testkit.Command("", s.environment(name), append([]string{rig.Program(s.t)}, probe[2:]...)...).Run() == nil
}

// startCaddy runs the file that compose mounts, and returns its address.
func (s *stack) startCaddy() string {
	dir, site := s.t.TempDir(), s.address("caddy:80")
	shipped, err := os.ReadFile(s.services["caddy"].Volumes[0].Source)
	testkit.Must(s.t, err)
	private := strings.Replace(string(shipped), "\n{\n", "\n{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1)
	testkit.Must(s.t, os.WriteFile(filepath.Join(dir, "Caddyfile"), []byte(private), 0o600))
	env := append(s.environment("caddy"), "GRIDROOM_SITE=:"+portOf(site), "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir)
	p := testkit.Start(s.t, dir, env, testkit.FindProgram(s.t, "GRIDROOM_TEST_CADDY", "caddy"), "run")
	p.AwaitLog("serving initial configuration")
	return "http://" + site
}

func TestComposePublishesOnlyTheGame(t *testing.T) {
	t.Parallel()
	services := composeServices(t, "")
	var published, byDefault []string
	for name, service := range services {
		for _, port := range service.Ports {
			published = append(published, name+":"+port.Published)
		}
		if len(service.Profiles) == 0 {
			byDefault = append(byDefault, name)
		}
		if service.Restart != "unless-stopped" {
			t.Errorf("%s has the restart policy %q", name, service.Restart)
		}
	}
	if slices.Sort(published); !slices.Equal(published, []string{"caddy:443", "caddy:80", "gridroom:8080"}) {
		t.Errorf("the published ports are %v", published)
	}
	if slices.Sort(byDefault); !slices.Equal(byDefault, []string{"gridroom", "redis"}) {
		t.Errorf("a plain up starts %v", byDefault)
	}
	if volumes := services["redis"].Volumes; len(volumes) != 1 || volumes[0].Type != "volume" || volumes[0].Source == "" || volumes[0].Target != "/data" {
		t.Errorf("Redis's data is not in a named volume: %v", volumes)
	}
}

func TestComposeKeepsRoomsThroughDownAndUp(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"stopped": syscall.SIGTERM, "killed": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			stack := newStack(t, "")
			redis, s := stack.startRedis(), stack.startServer("gridroom")
			rig.PlayThrough(t, s.Server, func() {
				s.Stop(signal)
				redis.Stop(signal)
				if stack.healthy("gridroom") {
					t.Error("the health check passes with no server")
				}
				stack.startRedis()
				stack.startServer("gridroom")
			})
			if log := s.Stderr.String(); strings.Contains(log, `"level":"WARN"`) {
				t.Errorf("the server warns about our own set-up:\n%s", log)
			}
		})
	}
}

func TestComposePassesSettingsOn(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "GRIDROOM_CREATE_KEY=staffroom\nGRIDROOM_PUBLIC_URL=https://games.school.example/cs1\n")
	stack.startRedis()
	s := stack.startServer("gridroom")
	_, err := s.CreateRoom(testkit.Within(t), rig.Frogger)
	rig.WantRefusal(t, err, "forbidden", "create key")
	room, err := s.CreateRoom(testkit.Within(t), client.RoomSetup{Game: "maze", CreateKey: "staffroom"})
	testkit.Must(t, err)
	if want := "https://games.school.example/cs1/r/" + room.Code; room.URL != want {
		t.Errorf("the room is at %s, not %s", room.URL, want)
	}
}

func TestComposeServesTheGamesInAFolder(t *testing.T) {
	t.Parallel()
	if source := composeServices(t, "GRIDROOM_GAMES_DIR=docs\n")["node1"].Volumes[0].Source; filepath.Base(source) != "docs" || !filepath.IsAbs(source) {
		t.Errorf("the admin's folder is taken to be %s", source)
	}
	stack := newStack(t, "")
	stack.startRedis()
	first := stack.startServer("node1")
	room, host := rig.OpenRoom(t, first.Server, client.RoomSetup{Game: "penguin"})
	rig.Play(t, host, "a", "r 0 0")
	host.Close()
	first.Kill()
	second := stack.startServer("node2")
	rig.Play(t, rig.Join(t, second.Server, room.Code, room.Token), "d")
	input, err := rig.Get(testkit.Within(t), second.HTTPClient, second.URL+"/api/rooms/"+room.Code+"/export?format=input")
	if err != nil || !strings.HasSuffix(input, "r 0 0\nq\n6 5\na\nd\n") {
		t.Errorf("after a kill, another node has the input %q, %v", input, err)
	}
}

func TestComposeNodesShareRoomsBehindCaddy(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "")
	stack.startRedis()
	nodes := []*rig.Server{stack.startServer("node1"), stack.startServer("node2"), stack.startServer("node3")}
	front := client.Server{URL: stack.startCaddy(), HTTPClient: nodes[0].HTTPClient}

	room, host := rig.OpenRoom(t, front, rig.Frogger)
	if want := front.URL + "/r/" + room.Code; room.URL != want {
		t.Errorf("the room is at %s, not %s", room.URL, want)
	}
	crowd := rig.JoinCrowd(t, front, room.Code, 30)
	for i, node := range nodes {
		if count := node.Metric(t, "gridroom_connections"); count < 5 {
			t.Errorf("node %d has %v of the 31 connections", i+1, count)
		}
	}
	if _, page, _ := rig.Fetch(testkit.Within(t), front.HTTPClient, front.URL+"/metrics", nil); strings.Contains(page, "gridroom_rooms") {
		t.Error("the metrics are public")
	}

	rig.PlayThrough(t, front, func() {
		nodes[0].Kill()
		nodes[1].Stop(syscall.SIGTERM)
	})
	rig.Play(t, host, "a")
	rig.AllSee(t, host, crowd...)

	// The end of a rolling upgrade: a node returns, and the last old one goes.
	stack.startServer("node1")
	nodes[2].Stop(syscall.SIGTERM)
	rig.Play(t, host, "d")
	rig.AllSee(t, host, crowd...)
}

// The .env lines are the manual's own.
func TestComposeScalesWithTheSameCommands(t *testing.T) {
	t.Parallel()
	var dotEnv string
	for _, block := range regexp.MustCompile("(?s)```ini\n(.*?)```").FindAllStringSubmatch(testkit.ReadFile(t, rig.Repository, "docs/hosting.md"), -1) {
		dotEnv += block[1]
	}
	services := startedServices(t, strings.Replace(dotEnv, "choose a long phrase", "$ecret", 1))
	for _, name := range []string{"gridroom", "node1", "node2", "node3"} {
		server := services[name]
		if key := server.Environment["GRIDROOM_CREATE_KEY"]; key == nil || !strings.HasSuffix(*key, "$ecret") {
			t.Errorf("%s does not get the create key", name)
		}
		for _, port := range server.Ports {
			if port.HostIP != "127.0.0.1" {
				t.Errorf("%s is published in plain HTTP on %+v", name, port)
			}
		}
		user := regexp.MustCompile(`USER (\d+)`).FindStringSubmatch(testkit.ReadFile(t, rig.Repository, "Dockerfile"))[1]
		if !slices.Equal(server.Tmpfs, []string{"/tmp:uid=" + user}) {
			t.Errorf("after a restart, user %s cannot write to %v", user, server.Tmpfs)
		}
	}
}
