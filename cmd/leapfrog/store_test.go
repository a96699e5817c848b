package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// playedOnFile leaves a game with one move in the embedded file, and a backup of it.
func playedOnFile(t *testing.T) (d *fakediscord.Discord, ann *fakediscord.Player) {
	d = fakediscord.New(t, fakediscord.Config{})
	s := startServing(t, d, "DISCORD_PUBLIC_KEY="+d.PublicKey)
	d.UseEndpoints(s.url + "/interactions")
	ann = d.User("ann").In(d.Server().Channel())
	ann.Type("/grid start 3")
	ann.Type("/move b1")
	ann.Await("1 move")
	s.stop()
	expect(t, "export backup.jsonl", "", 0)
	return d, ann
}

func serveOnRedis(t *testing.T, d *fakediscord.Discord, url string) *served {
	s := serveHere(t, d, "DISCORD_PUBLIC_KEY="+d.PublicKey, "REDIS_URL="+url)
	d.UseEndpoints(s.url + "/interactions")
	return s
}

func TestAddingRedisKeepsTheGameInProgress(t *testing.T) {
	d, ann := playedOnFile(t)
	redis, good := storetest.StartRedis(t, "requirepass hunter2"), contents(t, ".", "backup.jsonl")
	url := "redis://:hunter2@" + redis.Addr
	t.Setenv("REDIS_URL", url)
	expect(t, "export backup.jsonl", "", exitFailure, "Redis at "+redis.Addr, "holds no games")
	t.Setenv("REDIS_URL", "")

	for i, move := range []string{"b3", "c3"} { // the second start must not move the file again
		s := serveOnRedis(t, d, url)
		ann.Type("/move " + move)
		ann.Await(fmt.Sprint(i+2, " moves"))
		s.stop()
	}

	writeFile(t, ".env", strings.Join(d.Env(), "\n"))
	for _, line := range []string{"serve", "export backup.jsonl", "import --replace backup.jsonl"} {
		expect(t, line, "", exitSettings, "have moved", redis.Addr, "REDIS_URL")
	}
	expect(t, "doctor", "", exitFailure, "have moved")
	if !bytes.Equal(contents(t, ".", "backup.jsonl"), good) {
		t.Error("the backup has changed")
	}
	expect(t, "export --embedded", "", 0, `"line":"b1"`)
}

func TestARedisWithGamesStaysTheStore(t *testing.T) {
	d, ann := playedOnFile(t)
	redis := storetest.StartRedis(t)
	t.Setenv("REDIS_URL", redis.URL())
	expect(t, "import backup.jsonl", "", 0)
	plant(t, storetest.Open(t, redis.Config()), "u1", "profile", `{"style":"emoji"}`, store.Alarm{})
	serveOnRedis(t, d, redis.URL())
	ann.Type("/move b3")
	ann.Await("2 moves")
	expect(t, "export", "", 0, `"space":"u1"`)
	t.Setenv("REDIS_URL", "")
	writeFile(t, ".env", "")
	expect(t, "export", "", exitSettings, "have moved")
}

func TestAMoveThatWasCutOffIsDoneAgain(t *testing.T) {
	testkit.Slow(t)
	d, ann := playedOnFile(t)
	redis, file := storetest.StartRedis(t), holdFile(t, botFile)
	_, err := store.Move(t.Context(), file, storetest.Open(t, redis.Config()), func() error { return errors.New("killed") })
	if noError(t, file.Close()); !errors.Is(err, store.ErrHalfMoved) {
		t.Fatal(err)
	}
	t.Setenv("REDIS_URL", redis.URL())
	expect(t, "export", "", exitFailure, "stopped part way")
	serveOnRedis(t, d, redis.URL())
	ann.Type("/move b3")
	ann.Await("2 moves")
}

func TestARestoreWaitsForTheBotAndKeepsErasures(t *testing.T) {
	testkit.Slow(t)
	d, ann := playedOnFile(t)
	redis := storetest.StartRedis(t)
	s := serveOnRedis(t, d, redis.URL())
	ann.Type("/profile")
	ann.Press("Erase my data")
	ann.Press("Confirm")
	ann.Await("Erased")
	ann.Type("/learn")
	ann.Await("Lesson 1")
	expect(t, "export later.jsonl", "", 0)
	expect(t, "import --replace backup.jsonl", "", exitSettings, "another Leapfrog is running", "stop it first")
	s.stop()

	expect(t, "import --replace later.jsonl", "", 0)
	expect(t, "export", "", 0, ann.ID) // she came back of her own accord
	expect(t, "import --replace backup.jsonl", "", 0, "Left out the data of 1 player")
	if all := expect(t, "export", "", 0); strings.Contains(all, ann.ID) {
		t.Errorf("the restore brought her back:\n%s", all)
	}
}

func TestTheWrongVersionRefuses(t *testing.T) {
	testkit.Slow(t)
	d, server := fakediscord.New(t, fakediscord.Config{}), storetest.StartRedis(t)
	install(t, append(d.Env(), "REDIS_URL="+server.URL())...)
	s := storetest.Open(t, server.Config())

	// An earlier release shows itself only by asking for its jobs.
	plant(t, s, "s1", game.PurgeID().Name(), "{}", store.Alarm{At: time.Now().Add(time.Hour)})
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			_, _ = s.Next(ctx)
		}
	}()
	expect(t, "serve", "", exitSettings, "an earlier release")
	stop()

	noError(t, s.SetMark(t.Context(), store.Mark{Format: record.Format + 1}))
	for _, line := range []string{"serve", "export"} {
		expect(t, line, "", exitSettings, "a newer Leapfrog")
	}
	expect(t, "import -", strings.Replace(sampleBackup, `export":1`, `export":99`, 1), exitFailure, "a newer Leapfrog")
}

// endless yields its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	install(t)
	header, _, _ := strings.Cut(sampleBackup, "\n")
	for _, c := range []struct {
		line string
		in   io.Reader
		want string
	}{
		{"import -", endless("y\n"), "not a file that"},
		{"import -", endless("y"), "not a file that"},
		{"import -", io.MultiReader(strings.NewReader(header+"\n"), endless("y")), "limit of 64 MB"},
		{"import -", io.MultiReader(strings.NewReader(header+"\n"), endless("\n")), "blank lines"},
		{"play", endless("y"), "limit of 64 kB"},
		{"solve --from -", strings.NewReader("\n"), "holds no position"},
	} {
		var said strings.Builder
		if status := run(t.Context(), strings.Fields(c.line), c.in, io.Discard, &said); status == 0 || !strings.Contains(said.String(), c.want) {
			t.Errorf("%s exited %d, and does not say %q: %s", c.line, status, c.want, &said)
		}
	}
}

func TestTheComposeBackupIsPrivateAndSurvivesAFailure(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it is a shell script")
	}
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	for _, docker := range []string{"echo good", "echo half; exit 1"} {
		writeFile(t, filepath.Join(dir, "docker"), "#!/bin/sh\n"+docker)
		noError(t, os.Chmod(filepath.Join(dir, "docker"), 0o700))
		err := exec.CommandContext(t.Context(), "../../deploy/backup.sh", filepath.Join(dir, "backup")).Run()
		info, statErr := os.Stat(filepath.Join(dir, "backup"))
		noError(t, statErr)
		if got := string(contents(t, dir, "backup")); got != "good\n" || info.Mode().Perm() != 0o600 || (err == nil) != (docker == "echo good") {
			t.Errorf("after %q (%v), the backup is %q, with mode %v", docker, err, got, info.Mode())
		}
	}
}
