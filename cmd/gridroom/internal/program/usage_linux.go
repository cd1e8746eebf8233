package program

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// The fields of /proc/PID/stat that we read, counted from the one after the name.
const (
	stateField    = 0
	firstCPUField = 11 // The process's user and system time, and then those of its dead children.
	lastCPUField  = 14
	residentField = 21
	clockTick     = 10 * time.Millisecond
)

// usageOf adds up a process and its descendants.
func usageOf(pid int) usage {
	total := usage{newest: pid}
	if fields := statFields(fmt.Sprintf("/proc/%d/stat", pid)); fields != nil {
		for _, field := range fields[firstCPUField : lastCPUField+1] {
			ticks, _ := strconv.Atoi(field)
			total.cpu += time.Duration(ticks) * clockTick
		}
		pages, _ := strconv.Atoi(fields[residentField])
		total.memory = pages * os.Getpagesize()
	}
	for _, thread := range threadsOf(pid) {
		// R runs or waits for a core, and D waits for a disk.
		if fields := statFields(thread + "/stat"); fields != nil && strings.ContainsAny(fields[stateField], "RD") {
			total.awake = true
			break
		}
	}
	for _, child := range childrenOf(pid) {
		part := usageOf(child)
		total.cpu += part.cpu
		total.memory += part.memory
		total.awake = total.awake || part.awake
		total.newest = part.newest
	}
	return total
}

// statFields is nil if the process or thread has gone.
func statFields(path string) []string {
	raw, _ := os.ReadFile(path)
	text := string(raw)
	fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
	if len(fields) <= residentField {
		return nil
	}
	return fields
}

// threadsOf has the folder in /proc of each of a process's threads.
func threadsOf(pid int) (folders []string) {
	tasks := fmt.Sprintf("/proc/%d/task/", pid)
	entries, _ := os.ReadDir(tasks) // The process may have ended.
	for _, entry := range entries {
		folders = append(folders, tasks+entry.Name())
	}
	return folders
}

func childrenOf(pid int) []int {
	var children []int
	for _, thread := range threadsOf(pid) {
		text, _ := os.ReadFile(thread + "/children") // The thread may have ended.
		for word := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

// hasTakenInput reports whether the program has read all that it was given, and
// gone back to sleep. It looks twice, since one thread may be waking another.
func (p *Process) hasTakenInput() bool {
	for range 2 {
		time.Sleep(time.Millisecond)
		unread := 0
		if pipe, err := p.Stdin.SyscallConn(); err == nil {
			_ = pipe.Control(func(fd uintptr) { unread, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
		}
		if unread > 0 || usageOf(p.command.Process.Pid).awake {
			return false
		}
	}
	return true
}
