//go:build linux

package hostingtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

func allMatches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func serveVariables(t *testing.T) []string {
	return allMatches(`\$(GRIDROOM_\w+)`, testkit.Run(t, "", nil, rig.Program(t), "serve", "--help"))
}

func TestTheManualListsEverySetting(t *testing.T) {
	t.Parallel()
	manual := testkit.ReadFile(t, rig.Repository, "docs/hosting.md")
	flags := allMatches(`(?m)^ +(--[\w-]+)`, testkit.Run(t, "", nil, rig.Program(t), "serve", "--help"))
	if listed := allMatches("(?m)^\\| `(--[\\w-]+)", manual); !slices.Equal(listed, flags) {
		t.Errorf("the manual lists the flags\n%v\nand serve has\n%v", listed, flags)
	}
	if listed, variables := allMatches("(?m)^\\| `--.*?\\| `(GRIDROOM_\\w+)", manual), serveVariables(t); !slices.Equal(listed, variables) {
		t.Errorf("the manual lists the variables\n%v\nand serve has\n%v", listed, variables)
	}
}

func TestTheManualListsEveryMetric(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	// A count of refusals appears with its first one.
	_, host := rig.OpenRoom(t, s.Server, rig.Frogger)
	_, err := host.Command(testkit.Within(t), "fly")
	rig.WantRefusal(t, err, "bad_command", "")
	_, err = s.ReadRoom(testkit.Within(t), "ZZZZZZ", "")
	rig.WantRefusal(t, err, "not_found", "")

	served := allMatches(`# TYPE (gridroom_\w+)`, s.Observe(t, "/metrics"))
	if listed := allMatches("(?m)^\\| `(gridroom_\\w+)", testkit.ReadFile(t, rig.Repository, "docs/hosting.md")); !slices.Equal(listed, served) {
		t.Errorf("the manual lists\n%v\nand the server has\n%v", listed, served)
	}
}

// A misspelt variable is ignored in silence, so nothing else would notice one.
func TestShippedFilesSetOnlyVariablesThatExist(t *testing.T) {
	t.Parallel()
	set := allMatches(`Environment=(\w+)`, testkit.ReadFile(t, rig.Repository, "docs/deploy/gridroom.service"))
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
