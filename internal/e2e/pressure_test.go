package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"leapfrog/internal/fakediscord"
	"leapfrog/puzzle"
)

func TestSIGTERMFinishesWhatIsInFlight(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"gateway", "http"} {
		t.Run(transport, func(t *testing.T) {
			parallel(t)
			w := redisWorld(t, fakediscord.Config{})
			l := w.useLink()
			start := func() *process {
				bot := w.start()
				if transport == "http" {
					w.balance()
				}
				return bot
			}
			if transport == "http" {
				w.useHTTP()
			}
			bot := start()
			ann, card := w.racer("ann", w.Server().Channel())
			bob := w.player("bob", ann.Channel)

			move := ann.next()
			var joining *fakediscord.Interaction
			moving := l.slowly(ann, func() *fakediscord.Interaction {
				joining = bob.Click(card, "Play")
				moving := ann.startTap(move)
				if !joining.Deferred() || !moving.Deferred() {
					t.Fatal("not deferred")
				}
				bot.signal(syscall.SIGTERM)
				bot.awaitStatus("/readyz", http.StatusServiceUnavailable)
				return moving
			})
			if status := bot.wait(); status != 0 {
				t.Errorf("exit status %d", status)
			}
			bob.sit(ann.start, bob.reply(joining))
			ann.played(moving, move)

			start()
			bob.step()
			ann.awaitStanding()
		})
	}
}

func TestFloodDelaysNobodyElse(t *testing.T) {
	heavy(t)
	w := redisWorld(t, fakediscord.Config{SkipSpec: true})
	w.start()
	ann, card := w.racer("ann", w.Server().Channel())
	pest := w.player("pest", ann.Channel)
	pest.join(card, ann.start)
	move := pest.next()

	var flood []*fakediscord.Interaction
	slowed := func() bool {
		return slices.ContainsFunc(pest.Sees(), func(m fakediscord.Message) bool { return m.Private && strings.Contains(m.Text, "Slow down") })
	}
	for burst := 0; burst < 4 || !slowed(); burst++ {
		if burst == 40 {
			t.Fatalf("%d taps were not too many", len(flood))
		}
		for range 50 {
			flood = append(flood, pest.startTap(move))
		}
		ann.step()
	}
	for _, i := range flood {
		pest.reply(i)
	}
	pest.line = append(pest.line, move) // made once
	pest.awaitStanding()
	if public := ann.Channel.Messages(); len(public) != 1 {
		t.Errorf("the flood reached the channel: %v", public)
	}
}

// openings returns n lines of six moves that end in different positions, none
// of them stuck.
func openings(start puzzle.Position, n int) (lines [][]puzzle.Move) {
	seen := map[puzzle.Position]bool{}
	var walk func(at puzzle.Position, line []puzzle.Move)
	walk = func(at puzzle.Position, line []puzzle.Move) {
		if len(line) == 6 {
			if !seen[at] && len(at.Moves()) > 3 {
				seen[at], lines = true, append(lines, line)
			}
			return
		}
		for _, m := range at.Moves() {
			next, _ := at.Play(m)
			walk(next, append(slices.Clip(line), m))
		}
	}
	walk(start, nil)
	return lines[:n]
}

// undecided is a line on classic 11×11 after which the solver fills its memory
// and still cannot say whether there is a win.
const undecided = "g6 e6 e5 e7 e8 e6 e4 e5 d5 d7 e7 e6 f6 f5 f7 f8 f6 f4 d4 c4 e4 e6 e5 f5 f4 d4 d3 d5 d4"

// BenchmarkMovesBesideHardHints reports the slowest move while twenty searches run or wait.
func BenchmarkMovesBesideHardHints(b *testing.B) {
	w, _ := usual(b)
	start, err := puzzle.NewGrid(11, 11, puzzle.Classic)
	if err != nil {
		b.Fatal(err)
	}
	hardest, _, err := puzzle.ReadLine(start, undecided)
	if err != nil {
		b.Fatal(err)
	}
	server := w.Server()
	ann, _ := w.racer("ann", server.Channel())
	host := w.player("host", server.Channel())
	card := host.begin("/grid start 11 rules:classic", start)

	var askers []*player
	var questions []fakediscord.Message
	for i, line := range slices.Insert(openings(start, 19), 0, hardest) {
		p := w.player(fmt.Sprint("asker ", i), host.Channel)
		p.join(card, start)
		p.typeLine(line...)
		askers, questions = append(askers, p), append(questions, p.click(p.board, "Hint"))
	}
	// The openings alone are too quick to hold up a fast machine.
	hints := []*fakediscord.Interaction{askers[0].Click(questions[0], "Confirm")}
	for i := 1; i < len(askers); i++ {
		hints = append(hints, askers[i].Click(questions[i], "Confirm"))
	}
	var slowest time.Duration
	for range 20 {
		move, began := ann.next(), time.Now()
		ann.played(ann.startTap(move), move)
		slowest = max(slowest, time.Since(began))
		time.Sleep(200 * time.Millisecond)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest-move")

	var busy int
	for i, p := range askers {
		m := p.reply(hints[i])
		switch {
		case !m.Private:
			b.Errorf("a public hint:\n%v", m)
		case strings.Contains(m.Text, "busy"):
			if busy++; strings.Contains(p.Type("/board").Text, "assisted") {
				b.Error("a player paid for a hint that was not given")
			}
		default:
			p.expect(m)
		}
	}
	b.ReportMetric(float64(busy), "hints-turned-away")
}
