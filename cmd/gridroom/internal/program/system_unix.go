//go:build unix

package program

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// groupKiller ends the process group that ownGroup made.
func groupKiller(process *os.Process) func() {
	return func() { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) } // The group may be empty already.
}

func faultOf(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	return ""
}

// credentialOf gives a user a group of the same number, and no other.
func credentialOf(user int) *syscall.Credential {
	if user == 0 {
		return nil
	}
	return &syscall.Credential{Uid: uint32(user), Gid: uint32(user)}
}

// limitChildren sets limits on this process for programs to inherit. Each is a
// precaution that a check can do without, so a refusal is no error.
func limitChildren() {
	// A program that crashes a hundred times must not fill its folder.
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
	if os.Geteuid() == 0 {
		// The limit counts each user's threads, and does not bind root. So it keeps
		// one submission that forks without end from starving the others.
		_ = unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: 2048, Max: 2048})
	}
}
