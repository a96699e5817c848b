package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// The world checks every message against Discord's limits, so these tests play
// at the extremes and check that nothing was cut.

func TestDiscordAcceptsTheCommands(t *testing.T) {
	h := New(app.New(app.Config{}), Config{})
	if err := fakediscord.CheckCommands(h.Commands()); err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, c := range h.Commands() {
		for _, sub := range c.Subcommands {
			listed = append(listed, c.Name+" "+sub.Name)
		}
		if len(c.Subcommands) == 0 {
			listed = append(listed, c.Name)
		}
	}
	for _, name := range listed {
		if h.routes["/"+name].bind == nil {
			t.Errorf("/%s has no handler", name)
		}
	}
	for name := range h.routes {
		if command, ok := strings.CutPrefix(name, "/"); ok && !slices.Contains(listed, command) {
			t.Errorf("%s is handled, but not listed", name)
		}
	}
	if len(h.routes) != len(allRoutes()) {
		t.Error("two routes have one name")
	}
}

func longID(i int) string { return fmt.Sprintf("1%019d", i) }

func TestFiveHundredRacersOnTheLargestBoard(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	w := newWorld(t, storetest.Redis(t))
	w.do("/grid start 11 classic minutes:1440")
	book, _ := solver.Known(w.board().Position)
	line := puzzle.FormatLine(book.Moves)
	for i := range 500 {
		w.do("/as " + longID(i))
		if i < 12 {
			w.do("/move "+string(book.Moves[0]), "/undo", "/move "+line)
		} else {
			w.do("/move " + string(book.Moves[0]))
		}
	}
	w.do("/profile", "Words", "/board", "/stop", "~ wait 2s")
	w.expect("#1", "🥇 @"+longID(9), "…and 491 more")
	w.expect("~ wait 24h", "time is up", "…and 491 more")

	seen := w.do("#1 Results")
	for range 500 {
		more := slices.Concat(w.reply.Messages[len(w.reply.Messages)-1].Rows...)
		if len(more) == 0 {
			break
		}
		req := w.session.Request(chat.Press)
		req.Control = more[0].ID
		for _, m := range w.Handle(t.Context(), req).Messages {
			seen += m.Text
		}
	}
	for i := range 500 {
		if !strings.Contains(seen, longID(i)+" ·") && !strings.Contains(seen, longID(i)+"\u2069 ·") {
			t.Fatalf("racer %d is on no page of the results", i)
		}
	}
	if got := strings.Count(strings.NewReplacer("`", "", "\n", " ").Replace(seen), line); got != 12 {
		t.Errorf("%d whole winning lines in the results, want 12", got)
	}
}

func TestTheLongestLine(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/grid start 3 free")
	shuffle := strings.Repeat("a2 b2 ", 250)
	w.do("/move "+shuffle, "/move "+shuffle)
	w.expect("/move a2", "at most 1,000 moves")
	w.expect("/move "+strings.Repeat("a2 b2 ", 334), "limit is 2,000 characters")
	w.do("/stop")
	if got := strings.Count(w.do("Results"), "a2 b2"); got != 500 {
		t.Errorf("the results hold %d of 500 pairs of moves", got)
	}
	w.expect("/review", "smaller slips", "Practise move")
}

func TestAnswersAtEverySize(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	for _, start := range []string{"/grid start 7", "/grid start 9", "/coins play 20", "/puzzle fore-and-aft"} {
		w.do(start)
		from := w.board().Position
		req := w.session.Request(chat.Slash)
		req.Command = "solve"
		var line string
		for _, m := range w.Handle(t.Context(), req).Messages {
			for i, part := range strings.Split(codeBlock.ReplaceAllString(m.Text, ""), "`") {
				if i%2 == 1 {
					line += " " + part
				}
			}
		}
		if _, end, err := puzzle.ReadLine(from, line); err != nil || !end.Won() {
			t.Errorf("%s: the answer %q does not win: %v", start, line, err)
		}
	}
	w.do("/coins play 12")
	w.expect("/solve all", "944 ways", "wins.txt")
	w.do("/coins play 20")
	w.expect("/solve all", "14,905,904 ways")
}

func TestTheFullestDailyCard(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/settings post:true", "~ wait 1s")
	for range 2 {
		for i := range 12 {
			w.do("/as "+longID(i), "/daily", "/hint", "Confirm")
			w.win()
		}
		w.wait(2 * time.Second)
		w.expect("~ wait 24h", "Yesterday", "…and 7 more")
	}
}

func TestEveryShelfPuzzlePlaysByButtons(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	w := newWorld(t, storetest.Bolt(t))
	w.do("/profile", "Words")
	for _, n := range puzzle.Shelf() {
		w.expect("/puzzle "+n.Name+" minutes:5", n.History, render.Words(n.Start))
		w.do("Hint", "Confirm")
		for _, m := range w.best(n.Start) {
			if from, _, ok := m.Places(); ok {
				w.do(fmt.Sprint(from))
			}
			if w.do(string(m)); w.last.Kind != chat.Press {
				t.Fatalf("%s: no button plays %s", n.Name, m)
			}
		}
		w.expect("~ wait 6m", "🥇 @you", "line.gif", puzzle.Code(n.Start))
		w.expect("/review", "Every move of your winning line was a best one")
	}
}
