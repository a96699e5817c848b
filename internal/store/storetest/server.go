package storetest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"leapfrog/internal/store/redis"
)

// A Server is a redis-server process. It keeps an append-only file, so what it
// acknowledged outlives Kill. Use it from the test's own goroutine.
type Server struct {
	Addr string // on loopback; the same after a restart
	Dir  string // where it keeps its files

	otherAddr string // with the port that stands for anotherPort

	t      testing.TB
	args   []string
	cmd    *exec.Cmd
	exited chan struct{}
}

// StartRedis starts a server, with any further lines of redis.conf, and kills
// it when the test ends. Without redis-server the test is skipped, or fails if
// CI is true.
func StartRedis(t testing.TB, conf ...string) *Server {
	t.Helper()
	return start(t, nil, append([]string{`save ""`, "appendonly yes", "appendfsync no", "repl-diskless-sync-delay 0"}, conf...))
}

// anotherPort stands for a second free port in a line of redis.conf.
const anotherPort = "$PORT"

func start(t testing.TB, args, conf []string) *Server {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		if ci, _ := strconv.ParseBool(os.Getenv("CI")); ci {
			t.Fatal("CI is true, but redis-server is not on PATH")
		}
		t.Skip("redis-server is not on PATH; install it to run this test")
	}
	s := &Server{t: t, Dir: t.TempDir()}
	file := filepath.Join(s.Dir, "redis.conf")
	s.args = append([]string{file}, args...)
	t.Cleanup(s.Kill)
	var err error
	for range 5 { // another process may take the port first
		port, other := freePort(), freePort()
		s.Addr, s.otherAddr = net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("127.0.0.1", other)
		lines := append([]string{"bind 127.0.0.1", "port " + port, "dir " + strconv.Quote(s.Dir), "logfile redis.log"}, conf...)
		text := strings.ReplaceAll(strings.Join(lines, "\n"), anotherPort, other)
		if err = os.WriteFile(file, []byte(text+"\n"), 0o600); err != nil {
			break
		}
		if err = s.launch(); err == nil {
			return s
		}
	}
	t.Fatal(err)
	return nil
}

// freePort stays below the ports that the system hands out, as does the
// Cluster bus 10000 above it, so nothing takes the port during a restart.
func freePort() string {
	for {
		port := strconv.Itoa(12000 + rand.IntN(10000))
		if l, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			l.Close()
			return port
		} else if !errors.Is(err, syscall.EADDRINUSE) {
			return port // the server will report it
		}
	}
}

// launch waits on the server's own log, so it never talks to a stranger that
// has taken the port.
func (s *Server) launch() error {
	logFile := filepath.Join(s.Dir, "redis.log")
	os.Remove(logFile)
	cmd, exited := exec.Command("redis-server", s.args...), make(chan struct{})
	cmd.SysProcAttr = DieWithParent()
	if err := cmd.Start(); err != nil {
		return err
	}
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // being killed is its usual end
		close(exited)
	}()
	for timeout := time.After(patience); ; {
		log, _ := os.ReadFile(logFile)
		if strings.Contains(string(log), "Ready to accept connections") || strings.Contains(string(log), "+monitor master") {
			return nil
		}
		select {
		case <-exited:
			log, _ = os.ReadFile(logFile)
			return fmt.Errorf("redis-server exited:\n%s", log)
		case <-timeout:
			s.Kill()
			return fmt.Errorf("redis-server did not start:\n%s", log)
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// URL is the server's REDIS_URL.
func (s *Server) URL() string { return "redis://" + s.Addr }

// Config says how to reach the server.
func (s *Server) Config() redis.Config { return redis.Config{URL: s.URL()} }

// Stop shuts the server down cleanly, and waits for that.
func (s *Server) Stop() { s.end(syscall.SIGTERM) }

// Kill ends the server as kill -9 does, and waits for that.
func (s *Server) Kill() { s.end(os.Kill) }

func (s *Server) end(sig os.Signal) {
	if s.cmd != nil {
		_ = s.cmd.Process.Signal(sig) // it may be gone already
		<-s.exited
	}
}

// Restart kills the server if it runs, and starts it on the same port and files.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	if err := s.launch(); err != nil {
		s.t.Fatal(err)
	}
}

// Do runs a command, fails the test on an error, and returns the reply as text.
func (s *Server) Do(command ...string) string {
	s.t.Helper()
	client := goredis.NewClient(&goredis.Options{Addr: s.Addr, Protocol: 2, DisableIdentity: true, ReadTimeout: patience})
	defer client.Close()
	args := make([]any, len(command))
	for i, word := range command {
		args[i] = word
	}
	reply, err := client.Do(context.Background(), args...).Result()
	if err != nil && !errors.Is(err, goredis.Nil) {
		s.t.Fatalf("%v: %v", command, err)
	}
	return fmt.Sprint(reply)
}

// Commands counts the commands that the server has run, those inside scripts
// too. Between two calls, the difference leaves out their own.
func (s *Server) Commands() (n int) {
	s.t.Helper()
	for line := range strings.Lines(s.Do("INFO", "commandstats")) {
		name, stats, _ := strings.Cut(line, ":calls=")
		var calls int
		if _, err := fmt.Sscanf(stats, "%d", &calls); err == nil {
			n += calls
		}
		if name == "cmdstat_info" {
			n -= 2 * calls // each came with a HELLO
		}
	}
	return n
}

// Await repeats a command until its reply contains want.
func (s *Server) Await(want string, command ...string) {
	s.t.Helper()
	Eventually(s.t, want, func() error {
		if got := s.Do(command...); !strings.Contains(got, want) {
			return fmt.Errorf("%v says %s", command, got)
		}
		return nil
	})
}
