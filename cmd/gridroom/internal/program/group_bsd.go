//go:build unix && !linux

package program

import "syscall"

// ownGroup starts a session, so that the program cannot reach the terminal either.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// residentBytes is unknown here, so only the time limit bounds a program's memory.
func residentBytes(int) int { return 0 }

// Supervise prepares this process to run programs. There is nothing to sweep up here.
func Supervise() (sweep func()) {
	forbidCoreFiles()
	return func() {}
}
