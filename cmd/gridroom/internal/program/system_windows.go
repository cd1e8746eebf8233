package program

import (
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// maxCommitted is far above MaxMemory, because a job counts the memory that is
// committed, and Java commits a 64th of the computer's before it uses any.
const maxCommitted = 8 << 30

func ownGroup(int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

// groupKiller puts the process in a job, which caps its memory and ends its
// children when closed. Where Windows refuses that, it ends the process alone.
func groupKiller(process *os.Process) func() {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() { _ = process.Kill() }
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: maxCommitted}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	size := uint32(unsafe.Sizeof(limits))
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), size)
	_ = process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return func() {
		_ = process.Kill()
		_ = windows.CloseHandle(job)
	}
}

func faultOf(state *os.ProcessState) string {
	switch status := windows.NTStatus(uint32(state.ExitCode())); {
	case status == windows.STATUS_ACCESS_VIOLATION:
		return "access violation"
	case status>>28 == 0xC:
		return fmt.Sprintf("exception %#x", uint32(status))
	}
	return ""
}

// Supervise prepares this process to run programs. Jobs leave nothing to sweep up.
func Supervise() (sweep func()) { return func() {} }
