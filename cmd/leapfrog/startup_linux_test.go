package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
)

// BenchmarkStartUp times the built binary from launch to its gateway session, on
// an empty store, and reports its resident memory after a second of idling.
func BenchmarkStartUp(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "leapfrog")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, kind := range []string{"bolt", "redis"} {
		b.Run(kind, func(b *testing.B) {
			var total time.Duration
			var peak float64
			for b.Loop() {
				env := []string{"LEAPFROG_DATA_DIR=data"}
				if kind == "redis" {
					env = []string{"REDIS_URL=" + storetest.StartRedis(b).URL()}
				}
				took, mb := startUp(b, binary, env)
				total, peak = total+took, max(peak, mb)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms-to-ready")
			b.ReportMetric(peak, "MB-idle")
		})
	}
}

func startUp(b *testing.B, binary string, env []string) (took time.Duration, residentMB float64) {
	d := fakediscord.New(b, fakediscord.Config{SkipSpec: true})
	cmd := exec.CommandContext(b.Context(), binary, "serve")
	cmd.Dir, cmd.Env = b.TempDir(), append(d.Env(), env...)
	start := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	d.AwaitSessions(1)
	took = time.Since(start)

	time.Sleep(time.Second)
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	var kB float64
	if _, err := fmt.Sscan(rest, &kB); err != nil {
		b.Fatal(err)
	}
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		b.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		b.Fatalf("after SIGTERM: %v", err)
	}
	return took, kB / 1024
}
