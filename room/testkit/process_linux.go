package testkit

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// dieWithParent covers a test binary that times out, and so runs no clean-up.
func dieWithParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

func setPaused(process *os.Process, paused bool) error {
	if paused {
		return process.Signal(syscall.SIGSTOP)
	}
	return process.Signal(syscall.SIGCONT)
}

func hasPaused(process *os.Process) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	return err == nil && bytes.Contains(status, []byte("State:\tT"))
}
