//go:build linux

package hostingtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func allMatches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func serveVariables(t *testing.T) []string {
	return allMatches(`\$(GRIDROOM_\w+)`, run(t, "", nil, binary, "serve", "--help"))
}

func TestTheManualListsEverySetting(t *testing.T) {
	t.Parallel()
	manual := readFile(t, repository, "docs/hosting.md")
	flags := allMatches(`(?m)^ +(--[\w-]+)`, run(t, "", nil, binary, "serve", "--help"))
	if listed := allMatches("(?m)^\\| `(--[\\w-]+)", manual); !slices.Equal(listed, flags) {
		t.Errorf("the manual lists the flags\n%v\nand serve has\n%v", listed, flags)
	}
	if listed, variables := allMatches("(?m)^\\| `--.*?\\| `(GRIDROOM_\\w+)", manual), serveVariables(t); !slices.Equal(listed, variables) {
		t.Errorf("the manual lists the variables\n%v\nand serve has\n%v", listed, variables)
	}
}

func TestTheManualListsEveryMetric(t *testing.T) {
	t.Parallel()
	s := serve(t)
	// A count of refusals appears with its first one.
	_, host := openRoom(t, s.Server, frogger)
	_, err := host.Command(within(t), "fly")
	wantRefusal(t, err, "bad_command", "")
	_, err = s.ReadRoom(within(t), "ZZZZZZ", "")
	wantRefusal(t, err, "not_found", "")

	served := allMatches(`# TYPE (gridroom_\w+)`, s.observe(t, "/metrics"))
	if listed := allMatches("(?m)^\\| `(gridroom_\\w+)", readFile(t, repository, "docs/hosting.md")); !slices.Equal(listed, served) {
		t.Errorf("the manual lists\n%v\nand the server has\n%v", listed, served)
	}
}

// A misspelt variable is ignored in silence, so nothing else would notice one.
func TestShippedFilesSetOnlyVariablesThatExist(t *testing.T) {
	t.Parallel()
	set := allMatches(`Environment=(\w+)`, readFile(t, repository, "docs/deploy/gridroom.service"))
	for _, service := range composeServices(t, "") {
		if slices.Contains(service.Healthcheck.Test, "gridroom") {
			for variable := range service.Environment {
				set = append(set, variable)
			}
		}
	}
	known := serveVariables(t)
	for _, variable := range set {
		if strings.HasPrefix(variable, "GRIDROOM_") && !slices.Contains(known, variable) {
			t.Errorf("serve does not read %s", variable)
		}
	}
}
