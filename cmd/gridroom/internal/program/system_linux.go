package program

import (
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownGroup starts a session, so that the program cannot reach the terminal either.
func ownGroup(user int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL, Credential: credentialOf(user)}
}

// Supervise prepares this process to run programs and nothing else. The function
// that it returns ends all its children, which by then include any process that
// left its program's group.
func Supervise() (sweep func()) {
	limitChildren()
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, groups are still ended.
	return func() { endChildren(func(int) bool { return true }) }
}

// EndStrays ends what a user's programs have left running. None of that user's
// programs may be under way.
func EndStrays(user int) {
	endChildren(func(pid int) bool { return userOf(pid) == user })
}

func endChildren(chosen func(pid int) bool) {
	// Ending a child hands its own children to us, so it takes a round for each generation.
	for range 100 {
		ended := false
		for _, child := range childrenOf(os.Getpid()) {
			if chosen(child) && syscall.Kill(child, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(child, nil, 0, nil)
				ended = true
			}
		}
		if !ended {
			return
		}
	}
}

// userOf is the user of a process, or -1 if it has gone.
func userOf(pid int) int {
	var status syscall.Stat_t
	if syscall.Stat("/proc/"+strconv.Itoa(pid), &status) != nil {
		return -1
	}
	return int(status.Uid)
}
