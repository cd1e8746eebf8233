//go:build linux

package hostingtest

import (
	"debug/buildinfo"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/room/testkit"
)

// copySource makes a checkout that holds only the given paths.
func copySource(t *testing.T, paths ...string) string {
	t.Helper()
	testkit.Slow(t)
	checkout := t.TempDir()
	testkit.Run(t, rig.Repository, nil, slices.Concat([]string{"cp", "-R", "--parents"}, paths, []string{checkout})...)
	return checkout
}

// freshClone holds what the next commit would, and nothing that git ignores.
func freshClone(t *testing.T) string {
	t.Helper()
	listed, err := testkit.Command(rig.Repository, nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	if err != nil {
		t.Skipf("this is no git checkout: %v", err)
	}
	paths := slices.DeleteFunc(strings.Split(string(listed), "\x00"), func(path string) bool {
		_, err := os.Lstat(filepath.Join(rig.Repository, path))
		return path == "" || err != nil
	})
	return copySource(t, paths...)
}

// runsAlone plays through a SIGKILL, from a folder that the program has never seen.
func runsAlone(t *testing.T, program string) {
	t.Helper()
	dir, flags := t.TempDir(), []string{"--listen", testkit.FreeAddress(t)}
	s := rig.ServeWith(t, dir, []string{program}, flags...)
	rig.PlayThrough(t, s.Server, func() {
		s.Kill()
		rig.ServeWith(t, dir, []string{program}, flags...)
	})
	if moves := strings.TrimSpace(testkit.Run(t, dir, nil, program, "solve", "maze")); len(moves) != 30 {
		t.Errorf("the built-in maze is solved by %q", moves)
	}
}

// checkRelease inspects a folder that holds the program and its licences.
func checkRelease(t *testing.T, dir, version string) {
	t.Helper()
	program := filepath.Join(dir, "gridroom")
	if printed := testkit.Run(t, dir, nil, program, "version"); !strings.Contains(printed, version) {
		t.Errorf("the version is %q, not %s", printed, version)
	}
	file, err := elf.Open(program)
	testkit.Must(t, err)
	defer file.Close()
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("the program is not static")
	}

	if testkit.ReadFile(t, dir, "LICENSE") != testkit.ReadFile(t, rig.Repository, "LICENSE") {
		t.Error("LICENSE is not ours")
	}
	built, err := buildinfo.ReadFile(program)
	testkit.Must(t, err)
	included := []string{"the Go standard library\n\nCopyright", "\npreact\n"}
	for _, module := range built.Deps {
		included = append(included, module.Path+" "+module.Version)
	}
	notice := testkit.ReadFile(t, dir, "NOTICE")
	for _, name := range included {
		if !strings.Contains(notice, name) {
			t.Errorf("NOTICE lacks %q", name)
		}
	}
}

func TestArchiveRunsWithTheCheckoutGone(t *testing.T) {
	checkout, downloads := freshClone(t), t.TempDir()
	testkit.Run(t, checkout, nil, "make", "dist", "VERSION=v1.2.3", "PLATFORMS=linux/"+runtime.GOARCH)
	testkit.Must(t, os.CopyFS(downloads, os.DirFS(filepath.Join(checkout, "dist"))))
	testkit.Must(t, os.RemoveAll(checkout))

	name := "gridroom_v1.2.3_linux_" + runtime.GOARCH
	testkit.Run(t, downloads, nil, "sha256sum", "--check", "--strict", "SHA256SUMS")
	testkit.Run(t, downloads, nil, "tar", "xzf", name+".tar.gz")
	checkRelease(t, filepath.Join(downloads, name), "v1.2.3")
	testkit.ReadFile(t, downloads, name, "docs/deploy/nginx.conf")
	runsAlone(t, filepath.Join(downloads, name, "gridroom"))
}

func TestGoInstallRunsWithTheCheckoutGone(t *testing.T) {
	checkout, bin := freshClone(t), t.TempDir()
	testkit.Run(t, checkout, append([]string{"GOBIN=" + bin}, rig.AsReleased...), "go", "install", "./cmd/gridroom")
	testkit.Must(t, os.RemoveAll(checkout))
	runsAlone(t, filepath.Join(bin, "gridroom"))
}

// This needs no container engine: it runs the Dockerfile's RUN lines on the files
// that .dockerignore lets through.
func TestDockerfileCommandsBuildTheProgram(t *testing.T) {
	var allowed []string
	for line := range strings.Lines(testkit.ReadFile(t, rig.Repository, ".dockerignore")) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), "!"); ok {
			allowed = append(allowed, path)
		}
	}
	context, out := copySource(t, allowed...), t.TempDir()
	dockerfile := strings.ReplaceAll(testkit.ReadFile(t, rig.Repository, "Dockerfile"), "/out/", out+"/")
	for _, step := range regexp.MustCompile(`(?m)^RUN (.+)$`).FindAllStringSubmatch(dockerfile, -1) {
		testkit.Run(t, context, []string{"VERSION=v1.2.3"}, "sh", "-c", step[1])
	}
	testkit.Must(t, os.RemoveAll(context))
	checkRelease(t, filepath.Join(out, "app"), "v1.2.3")
	runsAlone(t, filepath.Join(out, "app", "gridroom"))

	wanted := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(testkit.ReadFile(t, rig.Repository, "go.mod"))[1]
	if !strings.Contains(dockerfile, "FROM golang:"+wanted) {
		t.Errorf("the image is not built with Go %s, as go.mod asks", wanted)
	}
}
