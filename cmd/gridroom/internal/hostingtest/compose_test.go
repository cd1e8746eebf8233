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

	"gridroom/hub/client"
)

// service is one of the compose file's, as Compose resolves it.
type service struct {
	Profiles    []string
	Command     []string
	Environment map[string]*string
	Healthcheck struct{ Test []string }
	Restart     string
	Ports       []struct{ Published string }
	Volumes     []struct{ Type, Source, Target string }
}

// composeServices has Compose validate the file, given the text of an admin's .env.
func composeServices(t *testing.T, dotEnv string) map[string]service {
	t.Helper()
	compose := []string{"docker", "compose"}
	if exec.Command("docker", "compose", "version").Run() != nil {
		compose = []string{findProgram(t, "", "docker-compose")}
	}
	envFile := filepath.Join(t.TempDir(), ".env")
	check(t, os.WriteFile(envFile, []byte(dotEnv), 0o600))
	resolved := run(t, repository, nil, append(compose, "--env-file", envFile, "--profile", "scale", "config", "--format", "json")...)
	var project struct{ Services map[string]service }
	check(t, json.Unmarshal([]byte(resolved), &project))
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
		s.addresses[inCompose] = freeAddress(s.t)
	}
	return s.addresses[inCompose]
}

var containerAddress = regexp.MustCompile(`\w*:\d+`)

func (s *stack) environment(name string) (env []string) {
	for variable, value := range s.services[name].Environment {
		if value == nil {
			continue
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

func (s *stack) startRedis() *process {
	redis, port := s.services["redis"], portOf(s.address("redis:6379"))
	program := findProgram(s.t, "GRIDROOM_TEST_REDIS", redis.Command[0])
	p := start(s.t, s.volume, nil, slices.Concat([]string{program}, redis.Command[1:], []string{"--bind", "127.0.0.1", "--port", port})...)
	probe := redis.Healthcheck.Test[1:]
	probe = slices.Concat([]string{findProgram(s.t, "", probe[0]), "-p", port}, probe[1:])
	p.await(s.t, "Redis is healthy", func() bool { return command("", nil, probe...).Run() == nil })
	return p
}

func (s *stack) startServer(name string) *server {
	dir := s.t.TempDir()
	p := start(s.t, dir, s.environment(name), append([]string{binary}, s.services[name].Command...)...)
	p.await(s.t, name+" is healthy", func() bool { return s.healthy(name) })
	if written, _ := os.ReadDir(dir); len(written) > 0 {
		s.t.Errorf("%s wrote %v, but its container is read-only", name, written)
	}
	started := serving(s.t, p)
	started.metricsURL = "http://" + s.address(name+":9090")
	return started
}

func (s *stack) healthy(name string) bool {
	probe := s.services[name].Healthcheck.Test // CMD gridroom ...
	return command("", s.environment(name), append([]string{binary}, probe[2:]...)...).Run() == nil
}

// startCaddy runs the file that compose mounts, and returns its address.
func (s *stack) startCaddy() string {
	dir, site := s.t.TempDir(), s.address("caddy:80")
	wrapper := fmt.Sprintf("{\n\tadmin off\n\tdefault_bind 127.0.0.1\n}\nimport %q\n", s.services["caddy"].Volumes[0].Source)
	check(s.t, os.WriteFile(filepath.Join(dir, "Caddyfile"), []byte(wrapper), 0o600))
	env := append(s.environment("caddy"), "GRIDROOM_SITE=:"+portOf(site), "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir)
	p := start(s.t, dir, env, findProgram(s.t, "GRIDROOM_TEST_CADDY", "caddy"), "run")
	p.await(s.t, "Caddy is serving", func() bool { return strings.Contains(p.stderr.String(), "serving initial configuration") })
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
			playThrough(t, s.Server, func() {
				s.stop(t, signal)
				redis.stop(t, signal)
				if stack.healthy("gridroom") {
					t.Error("the health check passes with no server")
				}
				stack.startRedis()
				stack.startServer("gridroom")
			})
			if log := s.stderr.String(); strings.Contains(log, `"level":"WARN"`) {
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
	_, err := s.CreateRoom(within(t), frogger)
	wantRefusal(t, err, "forbidden", "create key")
	room, err := s.CreateRoom(within(t), client.RoomSetup{Game: "maze", CreateKey: "staffroom"})
	check(t, err)
	if want := "https://games.school.example/cs1/r/" + room.Code; room.URL != want {
		t.Errorf("the room is at %s, not %s", room.URL, want)
	}
}

// These are the commands that docs/hosting.md gives to "docker compose exec".
func TestComposeBacksUpAndRestoresWhileServing(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "")
	stack.startRedis()
	s := stack.startServer("gridroom")
	admin := func(script string) string {
		return run(t, stack.volume, stack.environment("gridroom"), "sh", "-c", `gridroom() { "$0" "$@"; }; `+script, binary)
	}
	room, host := openRoom(t, s.Server, frogger)
	played := play(t, host, "a", "a")
	admin("gridroom backup - > rooms.backup")

	admin("gridroom rooms delete " + room.Code)
	_, err := host.Wait(within(t), func(client.State) bool { return false })
	wantRefusal(t, err, "ended", "")

	admin("gridroom restore - < rooms.backup")
	if list := admin("gridroom rooms list"); !strings.Contains(list, room.Code) {
		t.Errorf("the restored room is not listed:\n%s", list)
	}
	_, token, _ := strings.Cut(strings.TrimSpace(admin("gridroom rooms host-link "+room.Code)), "#host=")
	if seq := play(t, join(t, s.Server, room.Code, token), "d"); seq != played+1 {
		t.Errorf("change %d was followed by change %d", played, seq)
	}
}

func TestComposeNodesShareRoomsBehindCaddy(t *testing.T) {
	t.Parallel()
	stack := newStack(t, "")
	stack.startRedis()
	nodes := []*server{stack.startServer("node1"), stack.startServer("node2"), stack.startServer("node3")}
	front := client.Server{URL: stack.startCaddy(), HTTPClient: nodes[0].HTTPClient}

	room, host := openRoom(t, front, frogger)
	if want := front.URL + "/r/" + room.Code; room.URL != want {
		t.Errorf("the room is at %s, not %s", room.URL, want)
	}
	crowd := joinCrowd(t, front, room.Code, 30)
	for i, node := range nodes {
		if count := node.metric(t, "gridroom_connections"); count < 5 {
			t.Errorf("node %d has %v of the 31 connections", i+1, count)
		}
	}
	if _, page, _ := fetch(within(t), front.HTTPClient, front.URL+"/metrics", nil); strings.Contains(page, "gridroom_rooms") {
		t.Error("the metrics are public")
	}

	playThrough(t, front, func() {
		nodes[0].stop(t, syscall.SIGKILL)
		nodes[1].stop(t, syscall.SIGTERM)
	})
	play(t, host, "a")
	allSee(t, host, crowd...)

	// The end of a rolling upgrade: a node returns, and the last old one goes.
	stack.startServer("node1")
	nodes[2].stop(t, syscall.SIGTERM)
	play(t, host, "d")
	allSee(t, host, crowd...)
}
