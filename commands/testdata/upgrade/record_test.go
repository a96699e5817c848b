package commands

// This recorded the two files beside it. It builds only in package commands at
// commit 4961e47, the last to write format 1: copy it there, and run
//
//	go test ./commands -run TestRecordUpgrade -args -into DIRECTORY

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

var into = flag.String("into", "", "where to write")

type oldButton struct {
	Server, Channel, User, ID string
	Private, Works            bool
}

type oldRound struct {
	Space, Table, ID string
	Ended            bool
	Rows             []string
}

func TestRecordUpgrade(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s := &watched{Store: storetest.Bolt(t)}
	w := newWorld(t, s).withSmallPools()
	w.clock = time.Date(2026, 2, 25, 12, 0, 0, 0, time.UTC)

	var buttons []oldButton
	known := map[string]bool{}
	server, channel := "main", "general"
	caller := func(user string) game.Caller {
		return game.Caller{Time: w.time(), Space: game.Space(server, channel), Channel: channel, User: user}
	}
	send := func(user string, edit func(*chat.Request)) (string, chat.Reply) {
		w.skipTime(100 * time.Millisecond)
		req := w.session.Request(chat.Slash)
		req.Server, req.Channel, req.User, req.Manager, req.Moderator = server, channel, user, user == "boss", user == "boss"
		edit(&req)
		reply := w.Handlers.Handle(ctx, req)
		if reply.Sent != nil {
			reply.Sent(ctx, chat.Address{Channel: channel, Message: "m" + req.ID})
		}
		for _, m := range reply.Messages {
			for _, row := range m.Rows {
				for _, b := range row { // one of each kind from each command in each channel
					kind := channel + req.Command + strings.Split(b.ID, "/")[1]
					if !b.Disabled && !known[kind] && server == "main" {
						known[kind], buttons = true, append(buttons, oldButton{server, channel, user, b.ID, m.Private, false})
					}
				}
			}
		}
		return req.ID, reply
	}
	run := func(user, command string, options ...string) (string, chat.Reply) {
		return send(user, func(req *chat.Request) {
			req.Command, req.Options = command, map[string]string{}
			for i := 0; i < len(options); i += 2 {
				req.Options[options[i]] = options[i+1]
			}
		})
	}
	press := func(user, id string) {
		send(user, func(req *chat.Request) { req.Kind, req.Control, req.MessagePrivate = chat.Press, id, true })
	}
	idsOf := func(reply chat.Reply, verb string) (ids []string) {
		for _, row := range reply.Messages[0].Rows {
			for _, b := range row {
				if strings.HasPrefix(b.ID, "1/"+verb+"/") {
					ids = append(ids, b.ID)
				}
			}
		}
		return ids
	}
	win := func(user string, waste int) {
		b, err := w.game.Look(ctx, caller(user), game.Target{})
		must(err)
		line := w.best(b.Position)
		for range waste {
			run(user, "move", "moves", string(line[0]))
			run(user, "undo")
		}
		run(user, "move", "moves", puzzle.FormatLine(line))
	}
	daily := func(user string, waste int) { run(user, "daily"); win(user, waste) }
	race := func(minutes string, users ...string) string {
		id, _ := run(users[0], "race", "puzzle", "coins", "minutes", minutes)
		w.wait(20 * time.Second)
		for _, user := range users {
			press(user, "1/play/"+id)
		}
		return id
	}
	top := func(period game.Period) map[string]int {
		scores, err := w.game.Leaderboard(ctx, "smain", period, w.time(), 100)
		must(err)
		points := map[string]int{}
		for _, s := range scores {
			points[s.Player] = s.Points
		}
		return points
	}
	tops := map[string]map[string]int{}
	parLine, longLine := strings.TrimPrefix(parWin, "/move "), strings.TrimPrefix(longWin, "/move ")

	// A server that the bot has left, and one where it is a guest.
	for _, server = range []string{"left", "guest"} {
		daily("ann", 0)
		must(w.Left(ctx, server))
	}

	// Wednesday to Tuesday: streaks, ties, a hint, a strike, and a daily that nobody plays.
	server = "main"
	run("boss", "settings", "channel", "news")
	for day := range 7 {
		if day != 1 {
			daily("ann", 0)
			daily("bob", day%2)
		}
		if day >= 4 {
			run("cat", "daily")
			press("cat", "1/hint-yes/d"+w.time().Format(time.DateOnly))
			win("cat", 0)
		}
		if day%2 == 0 {
			id := race("1", "ann", "bob", "cat", "dan")
			win("cat", 0)
			win("bob", 1)
			win("ann", 3)
			run("dan", "move", "moves", "6-9")
			w.wait(2 * time.Minute)
			if day == 2 {
				press("boss", "1/strike/cat/general/"+id)
			}
			press("ann", "1/results/"+id+"/0")
			press("ann", "1/answer/"+id)
		}
		if day == 3 {
			tops["last-month"] = top(game.Month)
		}
		if day == 4 {
			tops["last-week"] = top(game.Week)
		}
		if day < 6 {
			w.wait(24 * time.Hour)
		}
	}

	// Bests, a review and a practice board.
	channel = "classics"
	for _, line := range []string{longLine, parLine} {
		run("ann", "grid start", "size", "3")
		run("ann", "move", "moves", line)
		run("bob", "move", "moves", longLine)
		run("ann", "solve")
	}
	_, review := run("bob", "review")
	press("bob", idsOf(review, "practise")[0])
	run("bob", "profile")
	run("boss", "settings", "strike", "ann")
	run("ann", "leaderboard")

	// A shared board that has ended, and an open one.
	channel = "shared"
	for i := range 2 {
		run("ann", "grid start", "size", "3", "mode", "together")
		run("cat", "move", "moves", "b1")
		if i == 0 {
			run("ann", "move", "moves", parLine[3:])
			run("ann", "stop")
		}
	}
	run("cat", "hint")
	run("cat", "solve")
	press("cat", "1/words/on")
	server = "guest"
	daily("ann", 0)

	// An open race, one whose results are still to be posted, and two of 130 seats that crash while settling.
	server, channel = "main", "open"
	race("60", "dan", "bob")
	win("bob", 0)
	var crowd []string
	for i := range 130 {
		crowd = append(crowd, fmt.Sprintf("p%03d", i))
	}
	server = "big"
	var crashed []game.Ref
	for _, channel = range []string{"stopped", "timed"} {
		id := race(map[string]string{"stopped": "60", "timed": "2"}[channel], crowd...)
		for i := 129; i >= 0; i -= 4 {
			win(crowd[i], i%3)
		}
		crashed = append(crashed, game.Ref{Space: "sbig", Table: channel, ID: id})
	}
	server, channel = "main", "unposted"
	id := race("1", "cat", "dan")
	win("dan", 0)
	w.skipTime(2 * time.Minute)
	_, err := w.game.View(ctx, game.Ref{Space: "smain", Table: channel, ID: id}, w.time())
	must(err)
	channel = "open"
	run("dan", "move", "moves", "6-9")
	run("dan", "board")
	run("dan", "hint")
	run("dan", "solve")
	run("boss", "grid start", "size", "3")
	for _, ref := range crashed {
		commits := 0
		s.before = func() error {
			if commits++; commits > 2 {
				return errors.New("crashed")
			}
			return nil
		}
		if ref.Table == "timed" {
			_, _ = w.game.View(ctx, ref, w.time())
		} else {
			_, _ = w.game.End(ctx, game.Caller{ID: "1", Time: w.time(), Space: ref.Space, Channel: ref.Table, User: "boss", Moderator: true}, "", game.Stopped)
		}
	}
	s.before = nil

	var backup bytes.Buffer
	_, err = store.Export(ctx, s, &backup)
	must(err)
	now := w.time()

	// What this release makes of it.
	var rounds []oldRound
	for line := range strings.Lines(backup.String()) {
		var r struct {
			Space, Name string
			Value       struct{ D json.RawMessage }
		}
		must(json.Unmarshal([]byte(line), &r))
		var v struct{ Round game.Round }
		switch {
		case strings.HasPrefix(r.Name, "round/"):
			must(json.Unmarshal(r.Value.D, &v))
		case strings.HasPrefix(r.Name, "head/"):
			must(json.Unmarshal(r.Value.D, &v.Round))
		}
		if v.Round.ID == "" || strings.HasPrefix(r.Name, "head/") && v.Round.Closed() {
			continue
		}
		view, err := w.game.View(ctx, game.Ref{Space: r.Space, Table: v.Round.Table, ID: v.Round.ID}, now)
		must(err)
		old := oldRound{Space: r.Space, Table: v.Round.Table, ID: v.Round.ID, Ended: view.Round.Closed()}
		for i, rank := range view.Ranks() {
			row := view.Standings[i]
			old.Rows = append(old.Rows, fmt.Sprint(rank, row.Users(), row.Points, row.Best.Moves, row.Best.Played, row.Struck))
		}
		rounds = append(rounds, old)
	}
	exports, stats := map[string]game.Export{}, map[string]game.Member{}
	for _, user := range []string{"ann", "bob", "cat", "dan", "p009", "p129"} {
		exports[user], err = w.game.Export(ctx, user, now)
		must(err)
		stats[user], err = w.game.Stats(ctx, map[bool]string{true: "sbig", false: "smain"}[user[0] == 'p'], user, now)
		must(err)
	}
	for _, period := range []game.Period{game.Week, game.Month, game.AllTime} {
		tops[string(period)] = top(period)
	}
	for i, b := range buttons {
		t.Run(b.ID, func(t *testing.T) {
			fresh := storetest.Bolt(t)
			_, err := store.Import(context.Background(), fresh, bytes.NewReader(backup.Bytes()), false)
			must(err)
			w := newWorld(t, fresh).withSmallPools()
			w.clock = now
			req := w.session.Request(chat.Press)
			req.Server, req.Channel, req.User, req.Control, req.MessagePrivate = b.Server, b.Channel, b.User, b.ID, b.Private
			req.Manager, req.Moderator = b.User == "boss", b.User == "boss"
			w.Handle(ctx, req)
			buttons[i].Works = testutil.ToFloat64(w.requests.WithLabelValues(strings.Split(b.ID, "/")[1], "ok")) == 1
		})
	}
	seen, err := json.Marshal(map[string]any{
		"Now": now, "Rounds": rounds, "Stats": stats, "Exports": exports, "Leaderboards": tops, "Buttons": buttons, "Practise": idsOf(review, "practise"),
	})
	must(err)
	for name, data := range map[string][]byte{"backup.jsonl.gz": backup.Bytes(), "seen.json.gz": seen} {
		var packed bytes.Buffer
		z, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, err := z.Write(data)
		must(errors.Join(err, z.Close(), os.WriteFile(filepath.Join(*into, name), packed.Bytes(), 0o644)))
	}
}
