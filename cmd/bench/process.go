package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// process is a server that the benchmark started.
type process struct{ cmd *exec.Cmd }

// launch starts a program on some cores. It waits for a line of output that
// contains ready, and returns the last word of each line up to that one.
func launch(ctx context.Context, cores []int, ready string, args ...string) (p *process, words []string, err error) {
	list := make([]string, len(cores))
	for i, core := range cores {
		list[i] = strconv.Itoa(core)
	}
	cmd := exec.CommandContext(ctx, "taskset", append([]string{"-c", strings.Join(list, ",")}, args...)...)
	// A GRIDROOM_* or GOGC setting of the caller's would change what is measured.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "NODE_ENV=production"}
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	p = &process{cmd}
	limit := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer limit.Stop()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		line := lines.Text()
		words = append(words, line[strings.LastIndexByte(line, ' ')+1:])
		if strings.Contains(line, ready) {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return p, words, nil
		}
	}
	p.kill()
	return nil, nil, fmt.Errorf("%s did not start: %s", args[0], cmd.ProcessState)
}

// kill gives the process no chance to save anything.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

// usage is what some processes have used.
type usage struct {
	// cpu is user and system time, and redisCPU is Redis's part of it.
	cpu, redisCPU time.Duration
	// kib is resident memory, without mapped files, which the kernel can drop.
	kib float64
}

func usageOf(processes []*process) (total usage, err error) {
	for _, p := range processes {
		pid := p.cmd.Process.Pid
		// The clock that clock_getcpuclockid(3) gives. /proc counts only whole ticks.
		var spent unix.Timespec
		if err := unix.ClockGettime(int32(^pid<<3|2), &spent); err != nil {
			return total, err
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil {
			return total, err
		}
		_, resident, _ := strings.Cut(string(status), "RssAnon:")
		var kib float64
		if _, err := fmt.Sscan(resident, &kib); err != nil {
			return total, fmt.Errorf("process %d has ended", pid)
		}
		total.cpu += time.Duration(spent.Nano())
		total.kib += kib
		if slices.Contains(p.cmd.Args, "redis-server") {
			total.redisCPU += time.Duration(spent.Nano())
		}
	}
	return total, nil
}

// twoCores picks the server's core and the generator's.
func twoCores() ([]int, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	var cores []int
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	if len(cores) < 2 {
		return nil, errors.New("the benchmark needs two cores")
	}
	return slices.Clip(cores[:2]), nil
}

// pinSelf moves all our threads, and so those they start, to some cores.
func pinSelf(cores []int) error {
	var set unix.CPUSet
	for _, core := range cores {
		set.Set(core)
	}
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if failure := unix.SchedSetaffinity(id, &set); !errors.Is(failure, unix.ESRCH) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// raiseFileLimit lifts our limit, and that of the servers, to the hard one.
func raiseFileLimit(needed uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return err
	}
	if limit.Max < needed {
		return fmt.Errorf("the benchmark needs %d open files, and `ulimit -Hn` is %d", needed, limit.Max)
	}
	limit.Cur = limit.Max
	return syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
}

// settleDisk keeps a store's first syncs from waiting on what came before it,
// such as a build or the deletion of the last store.
func settleDisk(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return unix.Syncfs(int(folder.Fd()))
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}
