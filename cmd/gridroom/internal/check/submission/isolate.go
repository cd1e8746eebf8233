package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Submissions' users are numbers that no account has. These lie above those that systems
// give to people, and within the 65,536 that a container may be limited to.
const firstUser, lastUser = 40000, 59999

// claimUser makes the folder for a user that is not in use. The folder's name is the
// claim, so two checks on one computer never share a user.
func claimUser() (root string, id int, err error) {
	for range 1000 {
		id = firstUser + rand.IntN(lastUser-firstUser+1)
		name := strconv.Itoa(id)
		_, userErr := user.LookupId(name)
		_, groupErr := user.LookupGroupId(name)
		if userErr == nil || groupErr == nil {
			continue
		}
		root = filepath.Join(sharedTempDir(), "gridroom-check-"+name)
		err = os.Mkdir(root, 0o700)
		if !errors.Is(err, fs.ErrExist) {
			return root, id, err
		}
	}
	return "", 0, fmt.Errorf("no user is free; %s", optOut)
}

// sharedTempDir is one that other users can get into, which root's own may not be.
func sharedTempDir() string {
	for dir := absolute(os.TempDir()); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err != nil || info.Mode()&0o001 == 0 {
			return "/tmp"
		}
	}
	return absolute(os.TempDir())
}

// passedOn are the variables that tell a language where its parts are. Root's others may be secrets.
var passedOn = []string{
	"PATH", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "TERM", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS",
	"JAVA_HOME", "JAVA_TOOL_OPTIONS", "CLASSPATH", "PYTHONPATH", "PYTHONHOME", "NODE_PATH", "GOROOT", "DOTNET_ROOT", "RUSTUP_HOME",
}

func environment(home string) []string {
	kept := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(passedOn, name)
	})
	return append(kept, "HOME="+home, "TMPDIR="+home)
}

// Guard keeps the submissions' users from the originals of each other's files, and from
// the results, which are files or folders. They may not even run, or look into, the secrets.
// It takes away what those let every user do, and returns the function that gives it back once nothing is running.
func Guard(all []*Submission, secrets []string, results ...string) (restore func()) {
	g := guard{}
	for _, path := range secrets {
		if info, err := os.Stat(path); err == nil {
			g.deny(path, info, 0o007)
		}
	}
	for _, s := range all {
		if s.copy != nil && len(all) > 1 {
			for _, path := range s.copy.originals {
				g.closeFile(path)
			}
		}
	}
	for _, path := range results {
		g.closeFile(path)
		g.closeFolder(path)
		pages, _ := os.ReadDir(path) // A folder may hold the pages of an earlier check.
		for _, page := range pages {
			if filepath.Ext(page.Name()) == ".html" {
				g.closeFile(filepath.Join(path, page.Name()))
			}
		}
	}
	return func() {
		for path, mode := range g {
			_ = os.Chmod(path, mode) // It was changed in the same way a moment ago.
		}
	}
}

// guard has the mode that each path had before it was closed.
type guard map[string]fs.FileMode

// closeFile keeps other users from reading a file, changing it, or putting another in its place.
func (g guard) closeFile(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		g.deny(path, info, 0o006)
	}
	g.closeFolder(filepath.Dir(absolute(path)))
}

// closeFolder leaves a sticky one such as /tmp alone, since nobody can replace another's file there.
func (g guard) closeFolder(path string) {
	if info, err := os.Stat(path); err == nil && info.IsDir() && info.Mode()&fs.ModeSticky == 0 {
		g.deny(path, info, 0o002)
	}
}

func (g guard) deny(path string, info fs.FileInfo, rights fs.FileMode) {
	// Where the mode cannot be changed the disk is read-only, and so no file there can be either.
	if info.Mode()&rights != 0 && os.Chmod(path, info.Mode()&^rights) == nil {
		g[path] = info.Mode()
	}
}
