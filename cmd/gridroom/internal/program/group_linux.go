package program

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownGroup starts a session, so that the program cannot reach the terminal either.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// residentBytes is the memory of a process and its descendants.
func residentBytes(pid int) int {
	var size, pages int
	if statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)); err == nil {
		_, _ = fmt.Sscan(string(statm), &size, &pages)
	}
	total := pages * os.Getpagesize()
	for _, child := range childrenOf(pid) {
		total += residentBytes(child)
	}
	return total
}

func childrenOf(pid int) []int {
	var children []int
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list) // The thread may have ended.
		for word := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

// Supervise prepares this process to run programs and nothing else. The function
// that it returns ends all its children, which by then include any process that
// left its program's group.
func Supervise() (sweep func()) {
	forbidCoreFiles()
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, groups are still ended.
	return func() {
		// Ending a child hands its own children to us.
		for range 100 {
			children := childrenOf(os.Getpid())
			if len(children) == 0 {
				return
			}
			for _, child := range children {
				if syscall.Kill(child, syscall.SIGKILL) == nil {
					_, _ = syscall.Wait4(child, nil, 0, nil)
				}
			}
		}
	}
}
