package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// install puts the test in an empty directory with the settings in .env, and
// hides the developer's own. The data directory is "data".
func install(t *testing.T, settings ...string) {
	t.Helper()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if prefix, _, _ := strings.Cut(name, "_"); prefix == "DISCORD" || prefix == "REDIS" || prefix == "LEAPFROG" {
			t.Setenv(name, "")
		}
	}
	t.Chdir(t.TempDir())
	t.Setenv("LEAPFROG_DATA_DIR", "data")
	writeFile(t, ".env", strings.Join(settings, "\n"))
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// expect runs a command line, checks its status and that it says each of the
// words, and returns its standard output.
func expect(t *testing.T, line, stdin string, status int, words ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	got := run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &out, &errOut)
	said := errOut.String() + out.String()
	if got != status || strings.Contains(said, "hunter2") {
		t.Fatalf("leapfrog %s exited %d; want %d, and no secret:\n%s", line, got, status, said)
	}
	for _, word := range words {
		if !strings.Contains(said, word) {
			t.Fatalf("leapfrog %s does not say %q:\n%s", line, word, said)
		}
	}
	return out.String()
}

func holdFile(t *testing.T, name string) store.Store {
	t.Helper()
	s, err := bolt.Open(filepath.Join("data", name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

const sampleBackup = `{"leapfrog_export":1,"checksum":"sha256"}
{"space":"s1","name":"a","value":{"v":1}}
{"records":1,"sha256":"4b7d0f8fc059579058c08c08d95d2f4b53d9943f8954d5675071b5076639983b"}
`

func TestUsage(t *testing.T) {
	install(t)
	expect(t, "version", "", 0, "leapfrog devel (go1.")
	expect(t, "--help", "", 0, "serve", "play", "doctor", "export", "import")
	expect(t, "sevre", "", exitUsage, "Did you mean", "serve")
	for _, line := range []string{"--token", "serve now", "import", "export a b", "doctor --fix"} {
		expect(t, line, "", exitUsage, "--help")
	}
}

func TestWithoutATokenItPlays(t *testing.T) {
	install(t, "REDIS_URL=redis://unused.invalid")
	expect(t, "serve", "", exitSettings, "DISCORD_TOKEN is not set", "Reset Token")
	expect(t, "", "/grid start 3\n/move b1\n", 0, "Reset Token", "|x| |x|")
	expect(t, "play", "/board\n", 0, "|x| |x|")
	if _, err := os.Stat(filepath.Join("data", botFile)); err == nil {
		t.Error("playing made the bot's file")
	}

	holdFile(t, playFile)
	expect(t, "play", "/grid start 3\n", 0, "kept in play-2.db", "|x| |o|")
	expect(t, "play", "/board\n", 0, "|x| |o|")
}

func TestServeRefusesToStart(t *testing.T) {
	start := func(t *testing.T, status int, words string, settings ...string) {
		t.Helper()
		d := fakediscord.New(t, fakediscord.Config{})
		writeFile(t, "named.env", strings.Join(append(d.Env(), settings...), "\n"))
		expect(t, "serve --env-file named.env", "", status, words)
		if n := d.Calls(fakediscord.Identify); n > 0 {
			t.Errorf("it spent %d identifies", n)
		}
	}
	for name, test := range map[string]func(t *testing.T){
		"ambiguous file": func(t *testing.T) { start(t, exitSettings, "never closed", `REDIS_URL="hunter2`) },
		"client secret": func(t *testing.T) {
			t.Setenv("DISCORD_TOKEN", "hunter2"+strings.Repeat("x", 25))
			start(t, exitSettings, "client secret")
		},
		"wrong token": func(t *testing.T) {
			t.Setenv("DISCORD_TOKEN", "hunter2.a.b")
			start(t, exitSettings, "rejects DISCORD_TOKEN")
		},
		"wrong password": func(t *testing.T) {
			start(t, exitSettings, "password is wrong", "REDIS_URL=redis://:hunter2@"+storetest.StartRedis(t, "requirepass other").Addr)
		},
		"Redis down": func(t *testing.T) {
			redis := storetest.StartRedis(t)
			redis.Kill()
			start(t, exitFailure, "Redis at "+redis.Addr, "REDIS_URL=redis://:hunter2@"+redis.Addr)
			if _, err := os.Stat("data"); err == nil {
				t.Error("it fell back on a file")
			}
		},
		"locked file": func(t *testing.T) {
			holdFile(t, botFile)
			start(t, exitFailure, "stop the other Leapfrog")
		},
		"damaged file": func(t *testing.T) {
			writeFile(t, filepath.Join("data", botFile), "junk")
			start(t, exitSettings, "damaged")
		},
	} {
		t.Run(name, func(t *testing.T) { install(t); test(t) })
	}
}

func TestBackupAndRestore(t *testing.T) {
	install(t)
	expect(t, "export", "", exitFailure, "nothing to export")
	expect(t, "import -", sampleBackup[:60], exitFailure, "line 2: it is damaged")
	expect(t, "import -", sampleBackup, 0, "Imported 1 record ")
	expect(t, "export backup.jsonl", "", 0, "Exported 1 record ")
	expect(t, "export data", "", exitFailure, "not a plain file")
	expect(t, "export data/"+botFile, "", exitFailure, "is not a backup")
	expect(t, "import backup.jsonl", "", exitFailure, "add --replace")
	expect(t, "import backup.jsonl --replace", "", 0)

	good := contents(t, ".", "backup.jsonl")
	holdFile(t, botFile)
	expect(t, "export backup.jsonl", "", exitFailure, "another process")
	if kept, err := os.ReadFile("backup.jsonl"); err != nil || !bytes.Equal(kept, good) {
		t.Errorf("after a failed export, the backup is %q, %v", kept, err)
	}
}

func TestDoctorGivesTheVerdictsOfServe(t *testing.T) {
	d := fakediscord.New(t, fakediscord.Config{})
	install(t, d.Env()...)
	if out := expect(t, "doctor", "", 0, "which the bot will make", "not registered", "Invite link"); d.Leaks(out) {
		t.Errorf("the token is in:\n%s", out)
	}
	if _, err := os.Stat("data"); err == nil {
		t.Error("doctor made the data directory")
	}
	expect(t, "import -", sampleBackup, 0)

	redis := storetest.StartRedis(t, "appendonly no", "maxmemory-policy allkeys-lru", "maxmemory 100mb")
	t.Setenv("REDIS_URL", redis.URL())
	risks := []string{"appendonly yes", "noeviction", "LEAPFROG_ACCEPT_DATA_LOSS"}
	expect(t, "doctor", "", exitFailure, risks...)
	expect(t, "serve", "", exitSettings, risks...)
	expect(t, "import -", sampleBackup, exitSettings, risks...)
	t.Setenv("LEAPFROG_ACCEPT_DATA_LOSS", "true")
	expect(t, "doctor", "", 0, "will move the games")
	t.Setenv("LEAPFROG_ACCEPT_DATA_LOSS", "")
	redis.Do("CONFIG", "SET", "appendonly", "yes", "maxmemory-policy", "volatile-lru")
	expect(t, "doctor", "", 0)

	redis.Do("CONFIG", "SET", "maxmemory", "1")
	d.RevokeToken()
	if out := expect(t, "doctor", "", exitFailure, "out of memory", "rejects DISCORD_TOKEN"); strings.Count(out, "FAIL") != 2 {
		t.Errorf("want the store and the token to fail:\n%s", out)
	}
	writeFile(t, ".env", "\nhunter2")
	expect(t, "doctor", "", exitFailure, "FAIL  .env line 2")
}

func TestDoctorReportsTheClockTheJobsAndDeletions(t *testing.T) {
	testkit.Slow(t)
	d, redis := fakediscord.New(t, fakediscord.Config{Skew: time.Hour}), storetest.StartRedis(t)
	install(t, append(d.Env(), "REDIS_URL="+redis.URL())...)
	expect(t, "doctor", "", 0, "warn  Clock: ", "behind Discord's", "integration_type=1", "it holds no games", "none is overdue", "none is pending")

	s := storetest.Open(t, redis.Config())
	t.Setenv("LEAPFROG_ADOPT_STORE", "unbound")
	plant(t, s, "s1", "job/clock/1", "{}", store.Alarm{At: time.Now().Add(29*time.Minute + 30*time.Second)}) // past, for Discord
	plant(t, s, "s2", game.PurgeID().Name(), "{}", store.Alarm{At: time.Date(2100, 2, 1, 0, 0, 0, 0, time.UTC), Lane: store.Last})
	plant(t, s, "s3", game.PurgeID().Name(), "{}", store.Alarm{At: time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)})
	expect(t, "doctor", "", 0, "warn  Jobs: overdue by 30m", "in the prompt lane", "2100-01-01 00:00 UTC  server 3\n      2100-02-01 00:00 UTC  server 2\n")
}

func TestServeHoldsInPlaceOfExiting(t *testing.T) {
	install(t, "REDIS_URL=nonsense")
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Hour)
		defer stop()
		var said strings.Builder
		status := run(ctx, []string{"serve", "--hold"}, strings.NewReader(""), io.Discard, &said)
		if status != exitSettings || ctx.Err() == nil || !strings.Contains(said.String(), "REDIS_URL is not valid") {
			t.Errorf("it exited %d, with the signal %v:\n%s", status, ctx.Err(), &said)
		}
	})
}

func TestImportObeysTheFirstInterrupt(t *testing.T) {
	install(t)
	ctx, interrupt := context.WithCancel(t.Context())
	in, typing := io.Pipe()
	defer typing.Close()
	go func() {
		_, _ = io.WriteString(typing, sampleBackup) // returns once it has been read
		interrupt()
	}()
	var said strings.Builder
	if status := run(ctx, []string{"import", "-"}, in, io.Discard, &said); status != exitFailure || !strings.Contains(said.String(), "nothing was changed") {
		t.Errorf("it exited %d: %s", status, &said)
	}
}

func TestImportStartsPendingDeletionsAgain(t *testing.T) {
	testkit.Slow(t)
	redis := storetest.StartRedis(t)
	install(t, "REDIS_URL="+redis.URL())
	s := storetest.Open(t, redis.Config())
	plant(t, s, "s1", game.PurgeID().Name(), "{}", store.Alarm{At: time.Now().Add(time.Hour), Lane: store.Last})
	expect(t, "export backup.jsonl", "", 0)
	expect(t, "import --replace backup.jsonl", "", 0)
	pending, err := pendingDeletions(t.Context(), s)
	if err != nil || len(pending) != 1 || time.Until(pending[0].Alarm.At) < 29*24*time.Hour || pending[0].Alarm.Lane != store.Last {
		t.Errorf("pending: %+v, %v", pending, err)
	}
}

func TestWebServesOnlyThisMachine(t *testing.T) {
	install(t)
	expect(t, "web --addr 0.0.0.0:0", "", exitUsage, "on this machine")

	ctx, stop := context.WithCancel(t.Context())
	var out testkit.Buffer
	status := make(chan int)
	go func() { status <- run(ctx, []string{"web", "--addr", "0"}, nil, &out, &out) }()
	var address string
	storetest.Eventually(t, "its address", func() error {
		_, err := fmt.Sscanf(out.String(), "Play at %s", &address)
		return err
	})
	reply, err := http.Post(address+"call", "application/json", strings.NewReader(`{"verb":"daily"}`))
	if err != nil {
		t.Fatal(err)
	}
	body, _ := io.ReadAll(reply.Body)
	reply.Body.Close()
	stop()
	if got := <-status; got != 0 || !strings.HasPrefix(address, "http://127.0.0.1:") || !strings.Contains(string(body), "Daily for") {
		t.Errorf("at %s it said %s, and ended with %d", address, body, got)
	}
}
