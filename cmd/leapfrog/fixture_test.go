package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/commands"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/migrate"
	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/storetest"
	"leapfrog/solver"
)

// What a release stored must open in every later one. So once a fixture has
// been released, never record over it: add a directory beside it.
var recordInto = flag.String("record", "", "record stored data into this directory of testdata/stored")

// The files of a fixture, which all hold the same games.
const (
	fixtureBackup  = "backup.jsonl"
	fixtureBolt    = "leapfrog.db.gz"
	fixtureRedis   = "dump.rdb"
	fixtureButtons = "buttons.json"
)

var recordedAt = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// A table is one channel of one server, at a time that stands still.
type table struct {
	t               *testing.T
	handlers        *commands.Handlers
	server, channel string
	now             time.Time
	requests        int64
}

func newTable(t *testing.T, s store.Store, now time.Time) *table {
	search := solver.New(solver.Config{})
	t.Cleanup(func() { search.Close() })
	handlers := commands.New(app.New(app.Config{
		Store: s, Solver: search, Now: func() time.Time { return now }, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}), commands.Config{})
	return &table{t: t, handlers: handlers, server: "100", channel: "200", now: now}
}

// ask returns the first message of the reply, which must contain want.
func (tb *table) ask(user string, req chat.Request, want string) chat.Message {
	tb.t.Helper()
	const discordEpoch = 1420070400000
	tb.requests++
	req.ID = strconv.FormatInt((tb.now.UnixMilli()-discordEpoch)<<22+tb.requests, 10)
	req.Time, req.Server, req.Channel, req.User = tb.now, tb.server, tb.channel, user
	messages := tb.handlers.Handle(tb.t.Context(), req).Messages
	if len(messages) == 0 || !strings.Contains(messages[0].Text, want) {
		tb.t.Fatalf("%+v: want %q in %+v", req, want, messages)
	}
	return messages[0]
}

func slash(command string, options ...string) chat.Request {
	req := chat.Request{Kind: chat.Slash, Command: command, Options: map[string]string{}}
	for option := range slices.Chunk(options, 2) {
		req.Options[option[0]] = option[1]
	}
	return req
}

func press(id string) chat.Request {
	return chat.Request{Kind: chat.Press, Control: id, Message: "300", MessagePrivate: true}
}

func buttonID(t *testing.T, m chat.Message, label string) string {
	t.Helper()
	for _, row := range slices.Concat(m.Board, m.Rows) {
		for _, b := range row {
			if (strings.HasPrefix(b.Label, label) || strings.HasSuffix(b.ID, "/"+label)) && !b.Disabled {
				return b.ID
			}
		}
	}
	t.Fatalf("no button %q in %+v", label, m)
	return ""
}

// oldButtons are the ids on the messages that players still have before them.
type oldButtons struct {
	Play, Move, Undo, DailyHint string
	Formats                     *formatGames // from v2 on
}

// begin leaves a race in which player 1 has made two moves, player 2 has won,
// and player 3 has opened the daily.
func begin(t *testing.T, s store.Store) oldButtons {
	formats := beginFormats(t, s)
	tb := newTable(t, s, recordedAt)
	card := tb.ask("1", slash("grid start", "size", "3"), "3×3")
	board := tb.ask("1", slash("move", "moves", "b1 b3"), "2 moves")
	tb.ask("2", slash("move", "moves", "b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2"), "11 moves")
	daily := tb.ask("3", slash("daily"), "Daily")
	return oldButtons{buttonID(t, card, "Play"), buttonID(t, board, "c3"), buttonID(t, board, "Undo"), buttonID(t, daily, "Hint"), formats}
}

func playOn(t *testing.T, s store.Store, old oldButtons) {
	noError(t, migrate.Upgrade(t.Context(), s, slog.New(slog.NewTextHandler(t.Output(), nil)), recordedAt))
	if old.Formats != nil {
		old.Formats.playOn(t, s)
		defer old.Formats.end(t, s)
	}
	tb := newTable(t, s, recordedAt.Add(time.Hour))
	tb.ask("1", press(old.Move), "3 moves")
	tb.ask("1", press(old.Undo), "3 moves") // stale by now, so it only redraws
	tb.ask("1", slash("move", "moves", "c1 c2 a2 a3 a1 b1 b3 b2"), "Solved")
	tb.ask("2", press(old.Play), "11 moves")
	tb.ask("4", press(old.Play), "0 moves")
	buttonID(t, tb.ask("3", press(old.DailyHint), "assisted"), "Confirm")
}

func TestStoredData(t *testing.T) {
	root := filepath.Join("testdata", "stored")
	if *recordInto != "" {
		recordFixture(t, filepath.Join(root, *recordInto))
	}
	fixtures, err := os.ReadDir(root)
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, fixture := range fixtures {
		dir := filepath.Join(root, fixture.Name())
		var old oldButtons
		noError(t, json.Unmarshal(contents(t, dir, fixtureButtons), &old))

		t.Run(fixture.Name()+"/backup", func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s store.Store) {
				_, err := storetest.Import(t.Context(), s, bytes.NewReader(contents(t, dir, fixtureBackup)), false)
				noError(t, err)
				playOn(t, s, old)
			})
		})
		t.Run(fixture.Name()+"/file", func(t *testing.T) {
			packed, err := gzip.NewReader(bytes.NewReader(contents(t, dir, fixtureBolt)))
			noError(t, err)
			data, err := io.ReadAll(packed)
			noError(t, err)
			t.Chdir(t.TempDir())
			writeFile(t, filepath.Join("data", botFile), string(data))
			playOn(t, holdFile(t, botFile), old)
		})
		t.Run(fixture.Name()+"/dump", func(t *testing.T) {
			redis := storetest.StartRedis(t, "appendonly no")
			writeFile(t, filepath.Join(redis.Dir, fixtureRedis), string(contents(t, dir, fixtureRedis)))
			redis.Restart()
			playOn(t, storetest.Open(t, redis.Config()), old)
		})
	}
}

func recordFixture(t *testing.T, dir string) {
	scratch := t.TempDir()
	file, err := bolt.Open(filepath.Join(scratch, botFile))
	noError(t, err)
	noError(t, migrate.Upgrade(t.Context(), file, slog.Default(), recordedAt))
	buttons, err := json.MarshalIndent(begin(t, file), "", "\t")
	noError(t, err)
	var backup, packed bytes.Buffer
	_, err = store.Export(t.Context(), file, &backup)
	noError(t, errors.Join(err, file.Close()))
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(contents(t, scratch, botFile))
	noError(t, errors.Join(err, packer.Close()))

	redis := storetest.StartRedis(t)
	shared := storetest.Open(t, redis.Config())
	_, err = storetest.Import(t.Context(), shared, bytes.NewReader(backup.Bytes()), false)
	noError(t, errors.Join(err, migrate.Upgrade(t.Context(), shared, slog.Default(), recordedAt)))
	redis.Do("SAVE")

	for name, data := range map[string][]byte{
		fixtureButtons: append(buttons, '\n'), fixtureBackup: backup.Bytes(),
		fixtureBolt: packed.Bytes(), fixtureRedis: contents(t, redis.Dir, fixtureRedis),
	} {
		writeFile(t, filepath.Join(dir, name), string(data))
	}
}

func contents(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	noError(t, err)
	return data
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
