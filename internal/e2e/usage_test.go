package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// proc reads one of Linux's files about a process, or skips the benchmark.
func (w *world) proc(pid int, name string) string {
	w.t.Helper()
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	if err != nil {
		w.t.Skipf("measuring a process takes Linux: %v", err)
	}
	return string(data)
}

// cpu returns the processor time that a process has used.
func (w *world) cpu(pid int) time.Duration {
	stat := w.proc(pid, "stat")
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')'):])
	user, _ := strconv.Atoi(fields[12])
	system, _ := strconv.Atoi(fields[13])
	const tick = 10 * time.Millisecond
	return time.Duration(user+system) * tick
}

// residentMB returns the process's resident memory.
func (p *process) residentMB() float64 {
	pages, _ := strconv.Atoi(strings.Fields(p.w.proc(p.cmd.Process.Pid, "statm"))[1])
	return float64(pages*os.Getpagesize()) / 1e6
}

// redisInfo returns a number from Redis's INFO.
func (w *world) redisInfo(name string) int {
	_, rest, _ := strings.Cut(w.redis.Do("INFO"), "\n"+name+":")
	n, err := strconv.Atoi(strings.Fields(rest)[0])
	if err != nil {
		w.t.Fatal(err)
	}
	return n
}
