package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"leapfrog/internal/app"
	"leapfrog/internal/game"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/teach"
	"leapfrog/internal/testkit"
	"leapfrog/internal/web/browsertest"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A host serves the local page, and can stop answering.
type host struct {
	*site
	url        string
	down, deaf atomic.Bool // a deaf one does the work, and its reply is lost
}

func newHost(t *testing.T) *host {
	testkit.Slow(t)
	t.Parallel()
	h := &host{site: newSite(t, storetest.Memory())}
	local := Local(h.app)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.wait(200 * time.Millisecond) // a test taps faster than the limit on calls allows
		switch {
		case strings.HasPrefix(r.URL.Path, "/public/"):
			h.page.ServeHTTP(w, r)
		case r.Method == http.MethodPost && h.deaf.Load():
			local.ServeHTTP(httptest.NewRecorder(), r)
			fallthrough
		case r.Method == http.MethodPost && h.down.Load():
			w.WriteHeader(http.StatusBadGateway)
		default:
			local.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	h.url = server.URL
	return h
}

// stored returns the local player's last board.
func (h *host) stored() app.Board {
	who, _ := (&server{local: true}).holder(h.t.Context(), "")
	who.Time = h.now()
	b, _ := h.app.Look(h.t.Context(), who, game.Target{})
	return b
}

func (h *host) awaitLine(want string) {
	h.t.Helper()
	storetest.Eventually(h.t, want, func() error {
		if got := puzzle.FormatLine(h.stored().Seat.Line); got != want {
			return fmt.Errorf("the line is %s", got)
		}
		return nil
	})
}

func (h *host) win() []puzzle.Move {
	s := solver.New(solver.Config{})
	defer s.Close()
	found, err := s.Solve(h.t.Context(), h.stored().Position, solver.Options{})
	if err != nil {
		h.t.Fatal(err)
	}
	return found.Moves
}

// inspect looks at a screen on both devices.
func inspect(b *browsertest.Tab, name string) {
	for _, d := range []browsertest.Device{browsertest.Desktop(), browsertest.Phone()} {
		b.Use(d)
		b.Inspect(name)
	}
}

func pose(b *browsertest.Tab, position string) {
	b.Press("Leapfrog")
	b.Tap(`document.querySelector("#typed")`)
	browsertest.Eval[string](b, fmt.Sprintf(`document.querySelector("#typed").value = %q`, position))
	b.Tap(`document.querySelector(".own button")`)
}

func TestEveryScreen(t *testing.T) {
	h := newHost(t)
	b := browsertest.Start(t, browsertest.Phone())
	b.Open(h.url)
	b.Await("The classics")
	inspect(b, "home")

	b.Press("Learn")
	b.Await("Lesson 1 of")
	inspect(b, "lesson")
	b.Play("c2")
	b.Await("Rewind")
	inspect(b, "caught")
	b.Press("Rewind")
	h.awaitLine("")
	b.Play(h.win()...)
	b.Press("Next lesson")
	b.Await("Lesson 2 of")

	pose(b, "no such puzzle")
	b.Until(`document.querySelector("#toast").innerText`)
	b.Press("5×5 grid")
	b.Await("Solo")
	b.Play("b3", "d3", "e3", "c3")
	b.Press("Hint")
	b.Await("no longer be won")
	inspect(b, "reason")
	b.Press("Rewind")
	b.Until(`!document.querySelector("[data-stale]")`)
	b.Press("Hint")
	b.Await("Next move")
	inspect(b, "grid")
	b.Press("Show answer")
	b.Press("Play the moves")
	b.Await("Move 2 of")
	b.Press("End")
	b.Press("Back")
	inspect(b, "answer")
	b.Press("Back to board")

	pose(b, "xxx/x_o/ooo")
	b.Await("not finished")
	inspect(b, "question")
	b.Press("Confirm")
	b.Await("3×3")
	b.Play("b1", "a1")
	b.Press("Restart")
	h.awaitLine("")
	b.Play(h.win()...)
	b.Await("Solved")
	inspect(b, "won")

	b.Press("Leapfrog")
	b.Press("Training: coins")
	b.Press("Skip")
	b.Press("Confirm")
	b.Await("Skipped")

	pose(b, "coins:row:1111111111")
	b.Await("10 coins")
	b.Play("1-4")
	b.Press("Hint")
	b.Await("Rewind")
	inspect(b, "coins")
	b.Press("Rewind")
	h.awaitLine("")
	b.Play(h.win()...)
	b.Press("Review")
	b.Await("Practise")
	inspect(b, "review")
	b.Press("Practise")
	b.Await("Practice")

	b.Press("Leapfrog")
	b.Press("daily")
	b.Press("Hint")
	b.Press("Confirm")
	b.Await("assisted")

	link := h.link(h.start("learn", nil))
	link.Set("round", h.start("race", map[string]string{"puzzle": "coins"}))
	b.Open(h.url + "/public/#" + link.Encode())
	b.Until(`document.querySelector(".countdown")`)
	inspect(b, "countdown")
	h.wait(game.Countdown)
	b.Await("Time left")

	b.Open(h.url + "/public/#round=1&link=ann.spent")
	b.Await("new link")
	inspect(b, "expired")
	b.Open(h.url + "#round=1")
	b.Await("not open")
	h.down.Store(true)
	b.Open(h.url)
	b.Await("No connection")
	inspect(b, "offline")
	h.down.Store(false)
	b.Press("Try again")
	b.Await("The classics")
}

func TestEveryShapeAndLanguageFitsAPhone(t *testing.T) {
	h := newHost(t)
	b := browsertest.Start(t, browsertest.Phone())
	starts := []string{grids(puzzle.Standard)[4].String(), "coins:row:" + strings.Repeat("1", 20), "coins:ring:" + strings.Repeat("1", 12), grids(puzzle.Classic)[2].String()}
	for _, n := range puzzle.Shelf() {
		starts = append(starts, n.Name)
	}
	languages := words.BuiltIn().Languages()
	for i := range max(len(starts), len(languages)) {
		lang := languages[i%len(languages)]
		b.Open(h.url + "?lang=" + lang)
		pose(b, starts[i%len(starts)])
		b.Until(`document.querySelector(".stage .board") && document.documentElement.lang === "` + lang + `"`)
		b.Inspect(fmt.Sprint("shape", i))
		m := h.stored().Position.Moves()[0]
		b.Play(m)
		h.awaitLine(string(m))
		b.Tap(`document.querySelector(".tool")`)
		h.awaitLine("")
	}
}

func TestMovesByHandAndKeySurviveALostConnection(t *testing.T) {
	h := newHost(t)
	lively := browsertest.Desktop()
	lively.Lively = true
	b := browsertest.Start(t, lively)
	b.Open(h.url)
	b.Press("5×5 grid")
	b.Drag(browsertest.Spot("b3"), browsertest.Spot("c3"))
	h.awaitLine("b3")
	browsertest.Eval[chromedp.Void](b, browsertest.Spot("c3")+`.focus()`)
	b.Do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.Enter))
	h.awaitLine("b3 d3")
	b.Await("has just come from d3")

	h.deaf.Store(true)
	b.Play("e3")
	b.Await("No connection")
	b.Play("c3")
	b.Until(`document.querySelector("dd").innerText === "4"`)
	h.deaf.Store(false)
	h.awaitLine("b3 d3 e3 c3")

	address := browsertest.Eval[string](b, "location.href")
	other := b.Another()
	other.Open(address)
	other.Press("Undo")
	h.awaitLine("b3 d3 e3")
	b.Open(address)
	b.Until(`document.querySelector("dd")?.innerText === "3"`)
	h.down.Store(true)
	b.Play("c3")
	b.Await("No connection")
	if _, err := h.app.Restart(t.Context(), app.Player{Caller: game.Caller{ID: "1", Time: h.now(), Space: game.Space("", "web"), Channel: "web", User: "you"}}, h.stored().Target()); err != nil {
		t.Fatal(err)
	}
	h.down.Store(false)
	b.Await("played somewhere else")
	h.awaitLine("")
}

func TestThePagesRulesAreGos(t *testing.T) {
	h := newHost(t)
	type game struct {
		Start string
		Line  []puzzle.Move
		Legal []string // after each move, or "won"
	}
	starts := slices.Concat(classics(), grids(puzzle.Classic), grids(puzzle.Free))
	for _, text := range []string{"coins:ring:111111111111", "coins:ring:1111", "coins:ring:1021101", "coins:ring:11111111:1,3,5,7"} {
		starts = append(starts, testkit.Position(t, text))
	}
	for _, l := range teach.Ladder() {
		starts = append(starts, l.Start, l.Start, l.Start) // short ones, which chance can win
	}
	var games []game
	random, wins := rand.New(rand.NewPCG(1, 2)), 0
	for _, p := range slices.Repeat(starts, 5) {
		g := game{Start: p.String(), Line: []puzzle.Move{}}
		for range 40 {
			moves := p.Moves()
			if p.Won() {
				g.Legal, wins = append(g.Legal, "won"), wins+1
				break
			}
			if g.Legal = append(g.Legal, puzzle.FormatLine(slices.Sorted(slices.Values(moves)))); len(moves) == 0 {
				break
			}
			g.Line = append(g.Line, moves[random.IntN(len(moves))])
			p, _ = p.Play(g.Line[len(g.Line)-1])
		}
		games = append(games, g)
	}
	cases, _ := json.Marshal(games)
	b := browsertest.Start(t, browsertest.Desktop())
	b.Open(h.url)
	wrong := browsertest.Eval[[]string](b, `import("./rules.js").then(({parse, replay}) => `+string(cases)+`.flatMap((g) => g.Legal.flatMap((want, i) => {
		const state = replay(parse(g.Start), g.Line.slice(0, i));
		const got = state.won ? "won" : state.legal.map((m) => m.name).sort().join(" ");
		return got === want ? [] : [g.Start + " " + g.Line.slice(0, i) + ": " + got + ", want " + want];
	})))`)
	if len(wrong) > 0 || wins < 20 {
		t.Errorf("with %d wins, the page differs: %q", wins, wrong[:min(5, len(wrong))])
	}
}
