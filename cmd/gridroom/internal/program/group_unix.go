//go:build unix

package program

import (
	"os"
	"syscall"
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

// forbidCoreFiles keeps a program that crashes a hundred times from filling its folder.
func forbidCoreFiles() { _ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) }
