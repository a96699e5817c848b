package commands

import (
	"strings"
	"testing"

	"leapfrog/internal/chat"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// played returns a world with a record of every kind, and the ids of the
// buttons that it showed on the way.
func played(f *testing.F) (w *world, controls []string) {
	w = newWorld(f, storetest.Bolt(f)).withSmallPools()
	for _, line := range []string{
		"/settings post:true", "/grid start 3", longWin, "/solve", "Step through", "/review", "Practise", "/daily",
		"/move b3 c3 c1 c2 a2 a3 a1 b1 b3 b2", "/leaderboard", "/settings strike:you", "/profile", "/in other", "/race coins",
		"/in general", "/coins play 14", "/move 4-1", "/grid start 5", "/hint", "~ wait 2s",
	} {
		w.do(line)
		for _, m := range w.reply.Messages {
			for _, row := range m.Rows {
				for _, b := range row {
					controls = append(controls, b.ID)
				}
			}
		}
	}
	return w, controls
}

func FuzzControl(f *testing.F) {
	w, controls := played(f)
	for _, id := range controls {
		f.Add(id)
	}
	f.Add("2/move/1/you/0/a2")
	f.Fuzz(func(t *testing.T, id string) {
		w.t = t
		w.logged.Reset()
		req := w.session.Request(chat.Press)
		req.Control, req.MessagePrivate = id, true
		if w.Handle(t.Context(), req); strings.Contains(w.logged.String(), "level=ERROR") {
			t.Errorf("%q is a fault: %s", id, w.logged.String())
		}
	})
}

// FuzzStoredRecord puts arbitrary bytes in place of one record. That may be a
// fault, but never a panic.
func FuzzStoredRecord(f *testing.F) {
	w, _ := played(f)
	records, err := w.store.List(f.Context(), store.Range{Space: "slocal"})
	if err != nil {
		f.Fatal(err)
	}
	for i, r := range records {
		f.Add(uint8(i), r.Value)
	}
	f.Fuzz(func(t *testing.T, which uint8, value []byte) {
		w.t = t
		w.logged.Reset()
		w.out.Reset()
		reset := store.Commit{Space: "slocal"}
		for i, r := range records {
			if i == int(which)%len(records) {
				r.Value = value
			}
			reset.Puts = append(reset.Puts, store.Put{Name: r.Name, Value: r.Value, Alarm: r.Alarm})
		}
		if _, err := w.store.Commit(t.Context(), reset); err != nil {
			t.Skip("the store refuses it:", err)
		}
		for _, command := range []string{"board", "undo", "stats", "leaderboard", "review", "daily", "settings", "stop"} {
			req := w.session.Request(chat.Slash)
			req.Command = command
			w.Handlers.Handle(t.Context(), req)
		}
		if strings.Contains(w.logged.String(), "panic") {
			t.Error(w.logged.String())
		}
	})
}
