package e2e

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

var (
	loadTime = flag.Duration("load", 10*time.Second, "how long each bot is clicked at in a run of the load benchmark")
	against  = flag.String("against", "", "another build of the program, for the load benchmark to compare with")
	profiles = flag.String("profiles", "", "a directory for the bot's CPU profile of each run of the load benchmark")
)

const (
	inFlight  = 32  // clicks at once, when flat out
	pace      = 500 // clicks a second, when paced
	perServer = 10  // channels

	// The bots take short turns, because the speed of a shared machine drifts.
	turn = time.Second
)

// BenchmarkLoad has players make a move and take it back, over and over, with
// their cards kept up to date, beside others who click at the build that -against
// names. With none they click at this one too, which shows the noise. Each bot
// gets as long as -load says, whatever -benchtime does.
func BenchmarkLoad(b *testing.B) {
	for _, c := range []struct {
		name           string
		rounds, racers int
	}{{"rounds=1000", 1000, 1}, {"rounds=10000", 10000, 1}, {"racers=500", 1, 500}} {
		b.Run(c.name, func(b *testing.B) {
			program := ""
			if *profiles != "" {
				program = buildWithProfiler(b)
			}
			theirs, ours := newLoad(b, *against, c.rounds, c.racers), newLoad(b, program, c.rounds, c.racers)
			b.Run("paced", func(b *testing.B) { compare(b, ours, theirs, (*load).paced) })
			b.Run("flat-out", func(b *testing.B) { b.ReportMetric(100*compare(b, ours, theirs, (*load).flatOut), "%-of-other") })
		})
	}
}

// A load is a crowd of clickers, and the bot that they click at.
type load struct {
	*world
	bot  *process
	idle chan *clicker // in the order of their turns
}

type clicker struct {
	*fakediscord.Player
	board fakediscord.Message
}

// newLoad starts the rounds on a program, or with none, on this module's.
func newLoad(b *testing.B, program string, rounds, racers int) *load {
	w := redisWorld(b, fakediscord.Config{SkipSpec: true, IdentifyWindow: time.Millisecond})
	w.program = cmp.Or(program, w.program)
	l := &load{world: w, bot: w.start("LEAPFROG_LOG_LEVEL=info"), idle: make(chan *clicker, rounds*racers)}
	var server *fakediscord.Server
	var g errgroup.Group
	g.SetLimit(inFlight)
	for round := range rounds {
		if round%perServer == 0 {
			server = l.Server()
		}
		channel := server.Channel()
		g.Go(func() error {
			card, err := l.User(fmt.Sprint(round, "/0")).In(channel).Slash("/grid start 5").Reply()
			for i := 0; i < racers && err == nil; i++ {
				c := &clicker{Player: l.User(fmt.Sprint(round, "/", i)).In(channel)}
				c.board, err = c.Click(card, "Play").Reply()
				l.idle <- c
			}
			return err
		})
	}
	if err := g.Wait(); err != nil {
		b.Fatal(err)
	}
	return l
}

// click takes the next player's turn, and returns when it was answered.
func (l *load) click(b *testing.B) time.Time {
	c := <-l.idle
	defer func() { l.idle <- c }()
	button := "Undo"
	if _, ok := c.board.Button(button); !ok {
		button = "/c2"
	}
	reply, err := c.Click(c.board, button).Reply()
	answered := time.Now()
	was, _ := revisionOf(c.board)
	if is, isBoard := revisionOf(reply); err == nil && isBoard && is == was+1 {
		c.board = reply
	} else if !b.Failed() {
		b.Errorf("a click made no move: %v\n%v", err, reply)
	}
	return answered
}

func (l *load) flatOut(b *testing.B) []time.Duration {
	var wg sync.WaitGroup
	latencies, end := make([][]time.Duration, inFlight), time.Now().Add(turn)
	for i := range latencies {
		wg.Go(func() {
			for sent := time.Now(); sent.Before(end); sent = time.Now() {
				latencies[i] = append(latencies[i], l.click(b).Sub(sent))
			}
		})
	}
	wg.Wait()
	return slices.Concat(latencies...)
}

// paced times each click from when it was due, so that a stall counts against
// all that it holds up.
func (l *load) paced(b *testing.B) []time.Duration {
	var wg sync.WaitGroup
	latencies, began := make([]time.Duration, pace*turn/time.Second), time.Now()
	for i := range latencies {
		due := began.Add(time.Duration(i) * time.Second / pace)
		time.Sleep(time.Until(due))
		wg.Go(func() { latencies[i] = l.click(b).Sub(due) })
	}
	wg.Wait()
	return latencies
}

// counters returns running totals, named by their unit once divided by clicks.
func (l *load) counters() map[string]float64 {
	cpu := func(pid int) float64 { return float64(l.cpu(pid).Microseconds()) }
	c := map[string]float64{
		"bot-µs/click": cpu(l.bot.cmd.Process.Pid), "fake-µs/click": cpu(os.Getpid()), "redis-µs/click": cpu(l.redisInfo("process_id")),
		"cards/click": float64(l.Calls(fakediscord.EditReply) + l.Calls(fakediscord.Edit)),
	}
	if l.program != *against {
		c["trips/click"] = l.bot.metrics().sum("leapfrog_store_seconds_count")
	}
	return c
}

// A tally adds up a bot's turns.
type tally struct {
	latencies []time.Duration
	elapsed   time.Duration
	spent     map[string]float64
}

func (t *tally) rate() float64 { return float64(len(t.latencies)) / t.elapsed.Seconds() }

func (t *tally) report(b *testing.B, prefix string) {
	clicks := float64(len(t.latencies))
	b.ReportMetric(t.rate(), prefix+"clicks/s")
	for unit, total := range t.spent {
		b.ReportMetric(total/clicks, prefix+unit)
	}
	slices.Sort(t.latencies)
	for unit, share := range map[string]float64{"p50-ms": .5, "p99-ms": .99, "max-ms": 1} {
		b.ReportMetric(t.latencies[int(share*(clicks-1))].Seconds()*1000, prefix+unit)
	}
}

// compare reports on both bots, and returns the ratio of their clicks a second.
func compare(b *testing.B, ours, theirs *load, run func(*load, *testing.B) []time.Duration) float64 {
	if *profiles != "" {
		defer ours.profile(b, 2**loadTime)()
	}
	tallies := [2]tally{{spent: map[string]float64{}}, {spent: map[string]float64{}}}
	for range max(1, *loadTime/turn) {
		for i, l := range []*load{ours, theirs} {
			runtime.GC() // the fake holds every message, and a collection in mid-turn would be timed as the bot's
			t, before, began := &tallies[i], l.counters(), time.Now()
			t.latencies = append(t.latencies, run(l, b)...)
			t.elapsed += time.Since(began)
			for unit, total := range l.counters() {
				t.spent[unit] += total - before[unit]
			}
		}
	}
	tallies[0].report(b, "")
	tallies[1].report(b, "other-")
	b.ReportMetric(ours.bot.residentMB(), "bot-MB")
	b.ReportMetric(theirs.bot.residentMB(), "other-bot-MB")
	b.ReportMetric(0, "ns/op")
	return tallies[0].rate() / tallies[1].rate()
}

func buildWithProfiler(b *testing.B) string {
	program, err := buildWith(map[string]string{"cmd/leapfrog/pprof.go": "internal/e2e/testdata/pprof.go"})
	if err != nil {
		b.Fatal(err)
	}
	return program
}

// profile has the bot profile itself for a time.
func (l *load) profile(b *testing.B, d time.Duration) (wait func()) {
	url := fmt.Sprintf("%s/debug/pprof/profile?seconds=%.0f", l.bot.address("profiling"), d.Seconds())
	var g errgroup.Group
	g.Go(func() error {
		_, data, err := get(url)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(*profiles, strings.ReplaceAll(b.Name(), "/", "_")+".pprof"), []byte(data), 0o600)
	})
	return func() {
		if err := g.Wait(); err != nil {
			b.Error(err)
		}
	}
}

// together does n things at once, and returns how long the slowest took.
func together(b *testing.B, n int, do func(i int) error) time.Duration {
	var g errgroup.Group
	began := time.Now()
	for i := range n {
		g.Go(func() error { return do(i) })
	}
	if err := g.Wait(); err != nil {
		b.Fatal(err)
	}
	return time.Since(began)
}

// soon reports whether ok comes true within a minute. Any goroutine may call it.
func soon(ok func() bool) bool {
	for end := time.Now().Add(time.Minute); !ok(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// peakMB returns the most memory that the process has had resident.
func (p *process) peakMB() float64 {
	_, rest, _ := strings.Cut(p.w.proc(p.cmd.Process.Pid, "status"), "VmHWM:")
	kB, _ := strconv.Atoi(strings.Fields(rest)[0])
	return float64(kB) * 1024 / 1e6
}

// BenchmarkTwentySolves has 20 players, each in a server of their own, ask at once
// for the animated answer to 11×11. With -against, that build does the same.
func BenchmarkTwentySolves(b *testing.B) {
	b.Run("ours", func(b *testing.B) { measureSolves(b, "") })
	if *against != "" {
		b.Run("other", func(b *testing.B) { measureSolves(b, *against) })
	}
}

func measureSolves(b *testing.B, program string) {
	w := redisWorld(b, fakediscord.Config{SkipSpec: true})
	w.program = cmp.Or(program, w.program)
	bot := w.start()
	players := make([]*player, 20)
	for i := range players {
		players[i] = w.player(strconv.Itoa(i), w.Server().Channel())
		players[i].Type("/grid start 11")
	}
	animated := func(m fakediscord.Message) bool {
		return slices.ContainsFunc(m.Files, func(f chat.File) bool { return f.ContentType == "image/gif" })
	}
	before := w.cpu(bot.cmd.Process.Pid)
	slowest := together(b, len(players), func(i int) error {
		_, err := players[i].Slash("/solve").Wait()
		if err == nil && !soon(func() bool { return slices.ContainsFunc(players[i].Sees(), animated) }) {
			return errors.New("no animation came")
		}
		return err
	})
	b.ReportMetric(slowest.Seconds(), "slowest-s")
	b.ReportMetric((w.cpu(bot.cmd.Process.Pid) - before).Seconds(), "bot-cpu-s")
	b.ReportMetric(bot.peakMB(), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkIdle measures a bot that has hosted a game of each puzzle, with a
// hint and an animated answer, and is then left alone.
func BenchmarkIdle(b *testing.B) {
	b.Run("redis", func(b *testing.B) { measureIdle(b, redisWorld(b, fakediscord.Config{})) })
	b.Run("bbolt", func(b *testing.B) { measureIdle(b, boltWorld(b, fakediscord.Config{})) })
}

func measureIdle(b *testing.B, w *world) {
	bot := w.start()
	for _, command := range []string{"/grid start 5", "/coins play"} {
		p := w.player("ann", w.Server().Channel())
		p.Type(command)
		p.Type("/move " + p.Suggest("/move ")[0].Value)
		p.click(p.Type("/hint"), "Confirm")
		p.Type("/solve")
		p.AwaitButton("Show answer")
	}
	const idle = 5 * time.Second
	before := w.cpu(bot.cmd.Process.Pid)
	time.Sleep(idle)
	b.ReportMetric(100*(w.cpu(bot.cmd.Process.Pid)-before).Seconds()/idle.Seconds(), "cpu-%")
	b.ReportMetric(bot.residentMB(), "bot-MB")
	b.ReportMetric(0, "ns/op")
}
