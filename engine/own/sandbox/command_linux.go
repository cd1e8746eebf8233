package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

// workerCommand starts the very file that is running, even if an upgrade has since replaced it.
// The worker gets none of this process's variables, which hold passwords, and does not outlive it.
func workerCommand() (*exec.Cmd, error) {
	return &exec.Cmd{
		Path: "/proc/self/exe", Args: []string{os.Args[0], workerArgument}, Env: []string{},
		SysProcAttr: &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL},
	}, nil
}
