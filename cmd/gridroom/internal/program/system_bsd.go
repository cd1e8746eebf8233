//go:build unix && !linux

package program

import "syscall"

// ownGroup starts a session, so that the program cannot reach the terminal either.
func ownGroup(user int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Credential: credentialOf(user)}
}

// Supervise prepares this process to run programs. There is nothing to sweep up here.
func Supervise() (sweep func()) {
	limitChildren()
	return func() {}
}
