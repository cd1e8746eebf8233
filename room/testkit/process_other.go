//go:build !linux

package testkit

import (
	"os"
	"os/exec"
	"strconv"
)

func dieWithParent(*exec.Cmd) {}

func setPaused(process *os.Process, paused bool) error {
	signal := "-CONT"
	if paused {
		signal = "-STOP"
	}
	return exec.Command("kill", signal, strconv.Itoa(process.Pid)).Run()
}

func hasPaused(*os.Process) bool { return true }
