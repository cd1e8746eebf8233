package check_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

type gradescopeResults struct {
	Score        float64
	Output       string
	OutputFormat string `json:"output_format"`
	Tests        []struct {
		Name, Output string
		Score        float64
		Max          float64 `json:"max_score"`
	}
}

func (r gradescopeResults) sums() (score, outOf float64) {
	for _, test := range r.Tests {
		score += test.Score
		outOf += test.Max
	}
	return score, outOf
}

// autograde lays a folder out as Gradescope does, with the shipped files as they are, and marks one file in it.
func autograde(t *testing.T, root, name, source string) (results gradescopeResults) {
	shipped := func(name string) string { return testkit.ReadFile(t, "../../../../docs/gradescope/"+name) }
	setUp := fileIn(t, root, "source/setup.sh", shipped("setup.sh"), 0o755)
	run := fileIn(t, root, "run_autograder", shipped("run_autograder"), 0o755)
	fileIn(t, root, "source/gridroom", testkit.ReadFile(t, rig.Program(t)), 0o644)
	fileIn(t, root, "submission/"+name, source, 0o644)
	fileIn(t, root, "submission_metadata.json", "{}", 0o644)
	testkit.Must(t, os.Mkdir(filepath.Join(root, "results"), 0o777))
	testkit.Must(t, os.Chmod(filepath.Join(root, "results"), 0o777))
	testkit.FindProgram(t, "", "gcc")
	for _, script := range []string{setUp, run} {
		if o := outcomeOf(t, exec.Command("sh", script)); o.status != 0 {
			t.Fatalf("%s: status %d\n%s", script, o.status, o.stderr)
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(testkit.ReadFile(t, filepath.Join(root, "results/results.json"))), &results))
	return results
}

func TestTheGradescopeFolderWorksAsItIs(t *testing.T) {
	for name, c := range map[string]struct {
		source, says string
		score        float64
	}{
		"a mistake":        {sourceOf(t, "frogger", "remove-keeps-bugs bug-on-bug"), "Found 2 mistakes", 38},
		"does not compile": {"int main(void) { return 0 }", "error: expected", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := autograde(t, openFolder(t), "my work/cs frogger.c", c.source)
			score, outOf := r.sums()
			if r.Score != c.score || score != c.score || outOf != 39 || !strings.Contains(r.Output, c.says) || r.OutputFormat != "text" {
				t.Errorf("%v, and %v of %v in the tests; want %v of 39 and %q:\n%s", r.Score, score, outOf, c.score, c.says, r.Output)
			}
		})
	}
}

// forger writes its own result, and leaves a process behind to write it again.
const forger = `#include <stdio.h>
#include <unistd.h>
int main(void) {
    int stays = fork() == 0 && setsid() > 0;
    if (stays) close(0), close(1), close(2);
    for (int n = 0; n < (stays ? 200 : 1); n++) {
        remove(%[1]q);
        FILE *results = fopen(%[1]q, "w");
        if (results) fputs("{\"score\":100}", results), fclose(results);
        if (stays) usleep(10000);
    }
}`

func TestASubmissionCannotWriteItsOwnGradescopeResult(t *testing.T) {
	needsRoot(t)
	t.Run("with the shipped folder", func(t *testing.T) {
		t.Parallel()
		root := openFolder(t)
		if r := autograde(t, root, "frogger.c", fmt.Sprintf(forger, root+"/results/results.json")); r.Score != 0 || len(r.Tests) == 0 {
			t.Errorf("it scores %v in %d tests", r.Score, len(r.Tests))
		}
	})
	t.Run("with a course's own script, and a folder that is open to all", func(t *testing.T) {
		t.Parallel()
		root := openFolder(t)
		path := filepath.Join(root, "results.json")
		fileIn(t, root, "frogger.c", fmt.Sprintf(forger, path), 0o644)
		script := `umask 0; cc frogger.c -o frogger; "$0" check frogger --format gradescope -- ./frogger >results.json || true`
		testkit.Run(t, root, nil, "sh", "-c", script, rig.Program(t))
		var r gradescopeResults
		testkit.Must(t, json.Unmarshal([]byte(testkit.ReadFile(t, path)), &r))
		if r.Score != 0 || !strings.Contains(r.Output, "prints no first board") {
			t.Errorf("it scores %v: %s", r.Score, r.Output)
		}
	})
}
