package commands

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game/privacy"
	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

func TestErasureReachesYesterdaysResultsOnTodaysCard(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/settings post:true", "~ wait 1s", "/as zoltan", "/daily")
		w.win()
		w.do("~ wait 24h", "~ wait 1m", "/profile", "Erase my data", "Confirm", "~ wait 1m")
		w.expect("#5", "Yesterday", "A former player")
	})
}

func TestTheExportHoldsGamesButNoSecrets(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/grid start 3", "/as ann", "/board", "/as you", longWin, "/stop", "/race grid", "/profile", "Export my data")
		data := w.reply.Messages[0].Files[0].Data
		var all privacy.Export
		if err := json.Unmarshal(data, &all); err != nil {
			t.Fatal(err)
		}
		if games := all.Places[0].Games; len(games) != 1 || "/move "+puzzle.FormatLine(games[0].Seat.Line) != longWin {
			t.Errorf("the export lacks the game:\n%s", data)
		}
		if text := string(data); strings.Contains(text, "ann") || strings.Contains(text, "xxx/_xo/ooo") {
			t.Errorf("the export names another player, or a race that has not begun:\n%s", data)
		}
	})
}

func TestErasureLeavesNoTrace(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/as zoltan", "/profile", "Words", "/race coins", "Start now")
		w.win()
		w.do("/as you")
		w.win()
		w.do("/as zoltan", "~ wait 11m", "/in b", "/coins play together", "4-1", "/stop", "/coins play together", "4-1")
		w.do("/in c", "/grid start 3", longWin, "/stop", "/review", "Practise", "/daily")
		w.win()
		w.do("/in dm", "/grid start 3", "a2", "/in d", "/coins play minutes:1", "~ skip 2m", "/profile", "Erase my data")
		w.expect("Confirm", "Erased")
		w.wait(time.Minute)
		for line := range strings.Lines(w.records()) {
			if strings.Contains(line, "zoltan") {
				t.Errorf("left behind: %s", line)
			}
		}
		w.do("/as you", "/in general")
		w.expect("#2", "🥇 A former player", "🥈 @you")
		w.do("/in b")
		w.expect("/move 6-9", "2 moves")
	})
}

func TestARemovedServersDataGoesAfterThirtyDays(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.do("/settings post:true", "/grid start 3", parWin, "/daily")
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		must(w.app.Left(t.Context(), "local"))
		w.wait(29 * 24 * time.Hour)
		must(w.app.Joined(t.Context(), "local"))
		w.expect("~ wait 48h", "Daily for")
		w.expect("/stats", "3×3 grid: 11 moves")

		must(w.app.Left(t.Context(), "local"))
		w.wait(29 * 24 * time.Hour)
		must(w.app.Left(t.Context(), "local"))
		if servers, err := w.app.Servers(t.Context()); err != nil || len(servers) != 1 {
			t.Errorf("after 29 days the servers are %v, %v", servers, err)
		}
		if w.wait(25 * time.Hour); w.records() != "" {
			t.Errorf("left behind:\n%s", w.records())
		}
	})
}

func TestAnExportFitsTheFileLimit(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	for range 20 {
		w.do("/grid start 3", parWin)
	}
	export := func(limit int) (names []string, whole []byte) {
		w.adjust = func(req *chat.Request) { req.FileLimit = limit }
		w.do("/profile", "Export my data")
		for _, m := range w.reply.Messages {
			if f := m.Files[0]; limit > 0 && len(f.Data) > limit {
				t.Errorf("%s has %d bytes, over %d", f.Name, len(f.Data), limit)
			}
			names, whole = append(names, m.Files[0].Name), append(whole, m.Files[0].Data...)
		}
		return names, whole
	}
	_, want := export(0)
	_, packed := export(len(want) - 1)
	names, joined := export(len(packed) / 2)
	if !slices.Contains(names, "leapfrog-data.zip.002") {
		t.Errorf("the parts are %v", names)
	}
	for _, data := range [][]byte{packed, joined} {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fs.ReadFile(archive, "leapfrog-data.json"); err != nil || len(got) != len(want) {
			t.Errorf("the zip holds %d bytes, want %d: %v", len(got), len(want), err)
		}
	}
}
