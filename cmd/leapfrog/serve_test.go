package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// A served is "leapfrog serve", running in this process.
type served struct {
	url, metricsURL string
	stop            func() (status int)

	mu  sync.Mutex
	log strings.Builder
}

func (s *served) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *served) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// startServing runs the bare command, which serves when there is a token.
func startServing(t *testing.T, d *fakediscord.Discord, settings ...string) *served {
	t.Helper()
	install(t)
	return serveHere(t, d, settings...)
}

// serveHere is startServing with the data directory as it is.
func serveHere(t *testing.T, d *fakediscord.Discord, settings ...string) *served {
	t.Helper()
	usual := []string{"LEAPFROG_HTTP_ADDR=127.0.0.1:0", "LEAPFROG_METRICS_ADDR=0", "LEAPFROG_LOG_FORMAT=json", "LEAPFROG_LOG_LEVEL=debug"}
	writeFile(t, ".env", strings.Join(slices.Concat(d.Env(), usual, settings), "\n"))
	ctx, cancel := context.WithCancel(t.Context())
	s, status := &served{}, make(chan int)
	go func() { status <- run(ctx, nil, strings.NewReader(""), io.Discard, s) }()
	s.stop = sync.OnceValue(func() int { cancel(); return <-status })
	t.Cleanup(func() {
		if status := s.stop(); status != 0 || d.Leaks(s.logged()) || t.Failed() {
			t.Errorf("it exited %d; want 0, and no token in the log:\n%s", status, s.logged())
		}
		for line := range strings.Lines(s.logged()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("a line of the log is not JSON: %s", line)
			}
		}
	})
	d.Until("a port", func() bool {
		m := regexp.MustCompile(`(?s)"listening","addr":"(.*?)".*"serving metrics","addr":"(.*?)"`).FindStringSubmatch(s.logged())
		if m != nil {
			s.url, s.metricsURL = "http://"+m[1], "http://"+m[2]
		}
		return m != nil
	})
	s.await(t, "/readyz", http.StatusOK, "ok")
	return s
}

func (s *served) at(path string) string {
	if path == "/metrics" {
		return s.metricsURL + path
	}
	return s.url + path
}

func (s *served) await(t *testing.T, path string, status int, words string) {
	t.Helper()
	storetest.Eventually(t, path, func() error {
		resp, err := http.Get(s.at(path))
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if resp.StatusCode != status || !strings.Contains(string(body), words) {
			return fmt.Errorf("got %s: %s", resp.Status, body)
		}
		return err
	})
}

func TestServeOnTheGateway(t *testing.T) {
	d, redis := fakediscord.New(t, fakediscord.Config{}), storetest.StartRedis(t)
	s := startServing(t, d, "REDIS_URL="+redis.URL())
	ann := d.User("ann").In(d.Server().Channel())
	ann.Type("/grid start 3")
	ann.Type("/move b1")
	ann.Await("|x| |x|")
	expect(t, "doctor", "", 0, "registered and up to date")
	s.await(t, "/metrics", http.StatusOK, `leapfrog_store_seconds_count{call="commit",outcome="ok"}`)
	s.await(t, "/metrics", http.StatusOK, "leapfrog_discord_shards_online 1")
	s.await(t, "/interactions", http.StatusNotFound, "")

	redis.Kill()
	s.await(t, "/readyz", http.StatusServiceUnavailable, "store")
	s.await(t, "/healthz", http.StatusOK, "ok")
	redis.Restart()
	s.await(t, "/readyz", http.StatusOK, "ok")

	for _, words := range []string{"Redis at " + redis.Addr, "oauth2/authorize"} {
		if !strings.Contains(s.logged(), words) {
			t.Errorf("the log lacks %q", words)
		}
	}
}

func TestServeOverHTTP(t *testing.T) {
	d := fakediscord.New(t, fakediscord.Config{})
	s := startServing(t, d, "DISCORD_PUBLIC_KEY="+d.PublicKey)
	d.UseEndpoints(s.url + "/interactions")
	(&served{metricsURL: s.url}).await(t, "/metrics", http.StatusNotFound, "")
	(&served{url: s.metricsURL}).await(t, "/interactions", http.StatusNotFound, "")
	ann := d.User("ann").DM()
	ann.Type("/grid start 3")
	ann.Await("|x| |o|")
	expect(t, "doctor", "", 0, "is in use")
	if n := d.Calls(fakediscord.Connect); n > 0 {
		t.Errorf("it opened the gateway %d times", n)
	}
	s.stop()
	expect(t, "export", "", 0, `"space":"d`+ann.Channel.ID)
}

func TestAHostsRedisIsNamedAndNotUsed(t *testing.T) {
	d := fakediscord.New(t, fakediscord.Config{})
	install(t, append(d.Env(), "REDIS_HOST=127.0.0.1", "REDIS_PORT=1")...)
	t.Setenv("PORT", "10000")
	t.Setenv("LEAPFROG_DATA_DIR", "")
	t.Setenv("HOME", t.TempDir())
	const cure = "REDIS_URL=redis://127.0.0.1:1"
	expect(t, "serve", "", exitSettings, cure)
	expect(t, "doctor", "", exitFailure, "FAIL  REDIS_HOST is set", cure, "LEAPFROG_HTTP_ADDR=:10000")
	startServing(t, d, "REDIS_HOST=127.0.0.1") // with LEAPFROG_DATA_DIR
}

func TestServeKeepsDiscordsTime(t *testing.T) {
	d := fakediscord.New(t, fakediscord.Config{Skew: -time.Hour})
	startServing(t, d)
	ann := d.User("ann").In(d.Server().Channel())
	ann.Type("/grid start 3")
	ann.Type("/move b1")
	ann.Await("|x| |x|")
}

func TestAnOverdueDeletionAsksDiscordFirst(t *testing.T) {
	testkit.Slow(t)
	d, redis := fakediscord.New(t, fakediscord.Config{}), storetest.StartRedis(t)
	s := storetest.Open(t, redis.Config())
	noError(t, store.Bind(t.Context(), s, store.Binding{}, d.AppID))
	kept, left := d.Server(), d.Server()
	left.RemoveBot()
	for _, server := range []*fakediscord.Server{kept, left} {
		plant(t, s, "s"+server.ID, "member/1", `{"player":"1"}`, store.Alarm{})
		plant(t, s, "s"+server.ID, game.PurgeID().Name(), "{}", store.Alarm{At: time.Now().Add(-time.Hour)})
	}
	// This process runs the other shard, so no gateway event vouches for the server.
	id, err := strconv.ParseUint(kept.ID, 10, 64)
	noError(t, err)
	startServing(t, d, "REDIS_URL="+redis.URL(), "DISCORD_SHARD_COUNT=2", fmt.Sprint("DISCORD_SHARDS=", 1-id>>22%2))
	storetest.Eventually(t, "one deletion of two", func() error {
		r, err := s.Get(t.Context(), store.Key{Space: "s" + kept.ID, Name: game.PurgeID().Name()},
			store.Key{Space: "s" + kept.ID, Name: "member/1"}, store.Key{Space: "s" + left.ID, Name: "member/1"})
		if err == nil && (r[0].Version != store.Absent || r[1].Version == store.Absent || r[2].Version != store.Absent) {
			return fmt.Errorf("the store has %+v", r)
		}
		return err
	})
}
