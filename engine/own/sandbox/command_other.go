//go:build !linux

package sandbox

import (
	"os"
	"os/exec"
)

// workerCommand gives the worker none of this process's variables, which hold passwords.
func workerCommand() (*exec.Cmd, error) {
	path, err := os.Executable()
	return &exec.Cmd{Path: path, Args: []string{path, workerArgument}, Env: []string{}}, err
}
