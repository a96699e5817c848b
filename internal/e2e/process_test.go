package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"leapfrog/internal/store/storetest"
)

// A process is a running bot.
type process struct {
	w       *world
	cmd     *exec.Cmd
	logFile string
	exited  chan struct{}
}

// launch runs a program in an empty directory with no environment but env.
// When the test ends it must stop cleanly, with no secret in its log.
func (w *world) launch(program string, args, env []string) *process {
	w.t.Helper()
	p := &process{w: w, cmd: exec.Command(program, args...), logFile: filepath.Join(w.t.TempDir(), "log"), exited: make(chan struct{})}
	out, err := os.Create(p.logFile)
	if err != nil {
		w.t.Fatal(err)
	}
	defer out.Close()
	p.cmd.Dir, p.cmd.Env, p.cmd.SysProcAttr = w.t.TempDir(), slices.Concat(w.Env(), env), storetest.DieWithParent()
	p.cmd.Stdout, p.cmd.Stderr = out, out
	if err := p.cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // the status is in ProcessState
		close(p.exited)
	}()
	w.t.Cleanup(p.inspect)
	w.running = append(w.running, p)
	return p
}

func (p *process) inspect() {
	t := p.w.t
	if slices.Contains(p.w.running, p) {
		p.stop()
	}
	log := p.log()
	if p.w.Leaks(log) || strings.Contains(log, redisPassword) {
		t.Error("a secret reached the log")
	}
	if strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") {
		t.Error("the bot panicked or raced")
	}
	if !p.w.faulty && strings.Contains(log, `"level":"ERROR"`) {
		t.Error("the bot logged an error")
	}
	if litter, _ := os.ReadDir(p.cmd.Dir); len(litter) > 0 {
		t.Errorf("the bot left %v in its working directory", litter)
	}
	if t.Failed() {
		t.Logf("the end of process %d's log:\n%s", p.cmd.Process.Pid, log[max(0, len(log)-4000):])
	}
}

func (p *process) log() string {
	data, err := os.ReadFile(p.logFile)
	if err != nil {
		p.w.t.Error(err)
	}
	return string(data)
}

// wait returns the exit status, once there is one.
func (p *process) wait() int {
	p.w.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(time.Minute):
		p.w.t.Error("the bot did not exit")
		_ = p.cmd.Process.Kill() // it may just have gone
		<-p.exited
	}
	p.w.running = slices.DeleteFunc(p.w.running, func(q *process) bool { return q == p })
	if len(p.w.running) == 0 {
		p.w.AwaitSessions(0) // or a dead bot's session could pass for the next one's
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) signal(s os.Signal) {
	p.w.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.w.t.Errorf("the bot had already exited: %v", err)
	}
}

// kill is kill -9.
func (p *process) kill() {
	p.w.t.Helper()
	p.signal(os.Kill)
	p.wait()
}

func (p *process) stop() {
	p.w.t.Helper()
	p.signal(syscall.SIGTERM)
	if status := p.wait(); status != 0 {
		p.w.t.Errorf("exit status %d after SIGTERM", status)
	}
}

// address waits for the process to log where it listens.
func (p *process) address(message string) (url string) {
	p.w.t.Helper()
	p.w.Until("the log to say "+message, func() bool {
		for line := range strings.Lines(p.log()) {
			var entry struct{ Msg, Addr string }
			if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == message {
				url = "http://" + entry.Addr
			}
		}
		return url != ""
	})
	return url
}

func (p *process) url(path string) string { return p.address("listening") + path }

func get(url string) (status int, body string, err error) {
	resp, err := http.Get(url)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data), err
}

func (p *process) awaitStatus(path string, want int) {
	p.w.t.Helper()
	url := p.url(path)
	p.w.Until(path+" to give "+http.StatusText(want), func() bool {
		status, _, _ := get(url)
		return status == want
	})
}

func (p *process) awaitReady() { p.awaitStatus("/readyz", http.StatusOK) }

// metrics are the lines of /metrics, by name and labels.
type metrics map[string]float64

func (p *process) metrics() metrics {
	p.w.t.Helper()
	_, body, err := get(p.address("serving metrics") + "/metrics")
	if err != nil {
		p.w.t.Fatal(err)
	}
	m := metrics{}
	for s := bufio.NewScanner(strings.NewReader(body)); s.Scan(); {
		if at := strings.LastIndexByte(s.Text(), ' '); at > 0 && s.Text()[0] != '#' {
			m[s.Text()[:at]], _ = strconv.ParseFloat(s.Text()[at+1:], 64)
		}
	}
	return m
}

// sum adds up the series of a metric that have all of the labels, each
// written as name="value".
func (m metrics) sum(name string, labels ...string) (total float64) {
	for series, v := range m {
		base, has, _ := strings.Cut(series, "{")
		if base == name && !slices.ContainsFunc(labels, func(l string) bool { return !strings.Contains(has, l) }) {
			total += v
		}
	}
	return total
}
