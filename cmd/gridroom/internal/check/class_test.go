package check_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

// sourceOf is a planted program as one file that a student could hand in.
func sourceOf(t testing.TB, game, switches string) string {
	header := testkit.ReadFile(t, "testdata/switches.h")
	source := strings.Replace(testkit.ReadFile(t, "testdata/"+game+".c"), `#include "switches.h"`, header, 1)
	chosen := `""`
	for name := range strings.FieldsSeq(switches) {
		chosen += fmt.Sprintf(", %q", name)
	}
	return strings.Replace(source, "switches = argv;", "(void)argv, switches = (char *[]){"+chosen+", 0};", 1)
}

// openFolder is one that every user can get into and write to, as a careless teacher's might be.
func openFolder(t testing.TB) string {
	dir, err := os.MkdirTemp("/tmp", "class-")
	testkit.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	testkit.Must(t, os.Chmod(dir, 0o777))
	return dir
}

func needsRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give each submission a user")
	}
}

// markClass runs a check of a class in its folder, and returns each row of the table by its column.
func markClass(t testing.TB, dir string, args ...string) (rows []map[string]string, o outcome) {
	command := exec.Command(rig.Program(t), append([]string{"check", "--each", "--format=csv"}, args...)...)
	command.Dir = dir
	o = outcomeOf(t, command)
	table, err := csv.NewReader(strings.NewReader(o.stdout)).ReadAll()
	if err != nil || len(table) == 0 {
		t.Fatalf("%v\n%s%s", err, o.stdout, o.stderr)
	}
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, name := range table[0] {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows, o
}

func TestAClassGoesFromSourcesToMarks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	build := "--build=" + testkit.FindProgram(t, "CC", "cc") + " {source} -o {program}"
	fileIn(t, dir, "Ann Lee/mine.h", sourceOf(t, "maze", ""), 0o644)
	students := []struct{ path, source, mark, reason, page string }{
		{"Ann Lee/maze.c", `#include "mine.h"`, "17", "", "Mark: 17 of 17"},
		{"Ann-Lee/maze.c", sourceOf(t, "maze", "row-first"), "16", "", "position-shown"},
		{"=bob's $(touch x).c", "int main(void) { return <b>; }", "", "error: expected expression", "&lt;b&gt;"},
		{"absent.c", "", "", "there is no file", "there is no file"},
	}
	args := quickly("maze", build, "--reports=pages", "--html=class.html", "--")
	for _, student := range students {
		if student.source != "" {
			fileIn(t, dir, student.path, student.source, 0o644)
		}
		args = append(args, student.path)
	}
	rows, o := markClass(t, dir, args...)
	if len(rows) != len(students) || o.status != 1 {
		t.Fatalf("status %d:\n%s%s", o.status, o.stdout, o.stderr)
	}
	for i, student := range students {
		row := rows[i]
		wantPath := strings.Replace(student.path, "=", "'=", 1)
		isMarked := row["mark"] == student.mark && row["out_of"] == "17"
		if row["path"] != wantPath || !isMarked || !strings.Contains(row["reason"], student.reason) {
			t.Errorf("%s has the row %q", student.path, row)
		}
		if page := testkit.ReadFile(t, filepath.Join(dir, row["report"])); !strings.Contains(page, student.page) {
			t.Errorf("%s lacks %q", row["report"], student.page)
		}
	}
	if page := testkit.ReadFile(t, filepath.Join(dir, "class.html")); !strings.Contains(page, "1 with no mistakes, 1 with some, 2 that") {
		t.Error("the class's page does not count its programs")
	}
}

func TestATutorSeesHowManyMadeEachMistake(t *testing.T) {
	t.Parallel()
	// Each file holds a switch, and the interpreter's path has a space in it.
	dir := t.TempDir()
	interpreter := fileIn(t, dir, "my tools/run", "#!/bin/sh\nread -r switch <\"$1\"\nexec "+compiled(t, "survival.c")+" $switch\n", 0o755)
	args := slices.Concat([]string{"check", "--each", "--no-isolate", "--format=json"}, quickly("survival", "--with", interpreter, "--"))
	for _, name := range []string{"weak-mines", "wraps", "no-harm"} {
		args = append(args, fileIn(t, dir, name, name+"\n", 0o644))
	}
	o := gridroom(t, args...)
	var class struct {
		Mistakes []struct {
			Rule           string
			Count, Missing int
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(o.stdout), &class))
	if got := fmt.Sprint(class.Mistakes); o.status != 1 || got != "[{mine-harm 2 1} {edge-blocks 1 0}]" {
		t.Errorf("status %d, mistakes %s\n%s", o.status, got, o.stderr)
	}
}

func TestAsRootNoSubmissionReachesAnothersFilesOrTheResults(t *testing.T) {
	needsRoot(t)
	t.Parallel()
	dir := openFolder(t)
	other := fileIn(t, dir, "other.sh", "echo SECRET", 0o666)
	oldPage := fileIn(t, dir, "pages/old.html", "SECRET", 0o666)
	testkit.Must(t, os.Chmod(filepath.Dir(oldPage), 0o777))
	testkit.Must(t, os.Symlink(oldPage, filepath.Join(dir, "link.sh")))
	// What a build prints comes back in the table, since each of these fails.
	fileIn(t, dir, "nosy.sh", fmt.Sprintf(`echo "user $(id -u)"; cd %s
		cat other.sh pages/old.html; echo mine >>other.sh; echo mine >pages/planted.html; mv other.sh gone.sh; exit 1`, dir), 0o644)
	fileIn(t, dir, "plain.sh", `echo "user $(id -u) $(ls)"; exit 1`, 0o644)
	command := []string{"maze", "--build=sh {source} {program}", "--reports=pages", "--", "nosy.sh", "plain.sh", "link.sh", "other.sh"}
	rows, o := markClass(t, dir, command...)

	unprivileged := regexp.MustCompile(`user [1-9]\d*`)
	first, second := unprivileged.FindString(rows[0]["reason"]), unprivileged.FindString(rows[1]["reason"])
	if first == "" || second == "" || first == second || strings.Contains(rows[1]["reason"], "other.sh") {
		t.Errorf("they are not each a user with a folder of its own:\n%s", o.stdout)
	}
	if strings.Contains(o.stdout, "SECRET") || !strings.Contains(rows[2]["reason"], "is a link") {
		t.Errorf("a submission read another's file:\n%s", o.stdout)
	}
	if _, err := os.Stat(filepath.Join(dir, "pages/planted.html")); err == nil || testkit.ReadFile(t, other) != "echo SECRET" {
		t.Error("a submission changed the reports, or another's file")
	}
	if info, err := os.Stat(other); err != nil || info.Mode().Perm() != 0o666 {
		t.Errorf("the file was not opened again: %v", err)
	}
}

func TestAsRootAnInterpreterOutOfReachNamesTheWayOut(t *testing.T) {
	needsRoot(t)
	t.Parallel()
	dir := t.TempDir()
	testkit.Must(t, os.Chmod(dir, 0o700))
	tool := fileIn(t, dir, "tool", "#!/bin/sh\n", 0o755)
	fileIn(t, dir, "maze.py", "", 0o644)
	for _, flag := range []string{"--with=" + tool, "--build=" + tool + " {source} {program}", "--with=env " + tool} {
		rows, o := markClass(t, dir, "maze", flag, "--", "maze.py")
		if o.status != 2 || rows[0]["mark"] != "" || !strings.Contains(o.stderr, "--no-isolate") || !strings.Contains(o.stderr, tool) {
			t.Errorf("%s: status %d\n%s%s", flag, o.status, o.stdout, o.stderr)
		}
	}
}

// BenchmarkClass marks 100 C submissions under default flags. A fifth are correct, one in
// ten hangs, one in twenty does not compile, and the rest have up to four planted mistakes.
func BenchmarkClass(b *testing.B) {
	dir, mistakes := b.TempDir(), singles("frogger")
	args := []string{"frogger", "--build=gcc {source} -o {program}", "--reports=pages", "--html=class.html", "--"}
	for i := range 100 {
		var switches []string
		for n := range i % 5 {
			switches = append(switches, mistakes[(7*i+13*n)%len(mistakes)][0])
		}
		if i%10 == 3 {
			switches = append(switches, []string{"spins-at-end", "stuck-bug-hangs", "remove-hangs-at-edge"}[i%3])
		}
		source := sourceOf(b, "frogger", strings.Join(switches, " "))
		if i%20 == 9 {
			source += "oops"
		}
		args = append(args, fileIn(b, dir, fmt.Sprintf("student %d/frogger.c", i), source, 0o644))
	}
	rig.Program(b)
	for b.Loop() {
		rows, o := markClass(b, dir, args...)
		marked := len(slices.DeleteFunc(rows, func(row map[string]string) bool { return row["mark"] == "" }))
		if marked != 95 {
			b.Fatalf("%d have a mark:\n%s", marked, o.stdout)
		}
	}
	b.ReportMetric(float64(len(testkit.ReadFile(b, filepath.Join(dir, "class.html"))))/1000, "page-kB")
}
