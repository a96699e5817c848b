package bot

import (
	"context"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A script is a handler made of one function. The button "silent" is deferred silently.
type script func(ctx context.Context, req chat.Request) chat.Reply

func (s script) Handle(ctx context.Context, req chat.Request) chat.Reply { return s(ctx, req) }

func (script) Deferral(req chat.Request) chat.Deferral {
	if req.Control == "silent" {
		return chat.DeferSilently
	}
	return chat.DeferPrivately
}

func (script) Commands() []chat.Command {
	return []chat.Command{
		{Name: "go", Description: "Go", Options: []chat.Option{{Name: "text", Description: "Text", Autocomplete: true, MaxLength: 2000}}},
		{Name: "grid", Description: "Grid", Subcommands: []chat.Command{{Name: "start", Description: "Start", Options: []chat.Option{
			{Name: "size", Description: "Size", Type: chat.Integer, Required: true, Choices: []chat.Choice{{Name: "3 (easy)", Value: "3"}, {Name: "5", Value: "5"}}},
			{Name: "minutes", Description: "Minutes", Type: chat.Integer, Min: 0, Max: 2_000_000_000, Autocomplete: true},
			{Name: "words", Description: "Words", Type: chat.Boolean},
			{Name: "rival", Description: "Rival", Type: chat.User},
			{Name: "where", Description: "Where", Type: chat.Channel},
			{Name: "prize", Description: "Prize", Type: chat.Role},
		}}}},
		{Name: "settings", Description: "Settings", ManagerOnly: true},
	}
}

// echo answers in public with the text that it was given.
func echo(_ context.Context, req chat.Request) chat.Reply {
	return say(chat.Message{Text: "echo " + req.Options["text"]})
}

func say(messages ...chat.Message) chat.Reply { return chat.Reply{Messages: messages} }

func board(text string, private bool) chat.Message {
	return chat.Message{Text: text, Private: private, Rows: [][]chat.Button{{
		{Label: "Move", ID: "silent", Style: chat.Primary}, {Label: "Hint", ID: "hint"}, {Label: "Undo", ID: "undo", Style: chat.Danger, Disabled: true},
	}}}
}

func picture() []chat.File {
	return []chat.File{{Name: "line.gif", ContentType: "image/gif", Description: "The winning line", Data: []byte("GIF89a\x00\xff")}}
}

const maxTries = 4 // of a REST call

// newDiscord returns a fake on a network in memory, which lets a simulated clock run.
func newDiscord(t *testing.T, cfg fakediscord.Config) *fakediscord.Discord {
	cfg.Network = new(testkit.Network)
	return fakediscord.New(t, cfg)
}

// A process is a bot under test. When the test ends it is stopped, and its log is searched for tokens.
type process struct {
	*Bot
	t       testing.TB
	discord *fakediscord.Discord
	roster  chat.Roster
	logged  testkit.Buffer
	cancel  context.CancelFunc
	wait    func() error
}

func newProcess(t testing.TB, d *fakediscord.Discord, cfg Config) *process {
	t.Helper()
	p := &process{t: t, discord: d}
	if cfg.Token == "" {
		cfg.Token = d.Token
	}
	if cfg.APIURL == "" {
		cfg.APIURL = d.URL
	}
	cfg.Log = slog.New(slog.NewTextHandler(&p.logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	if p.Bot, err = New(cfg); err != nil {
		t.Fatal(err)
	}
	p.rest.Transport.DialContext = d.Network().Dial
	t.Cleanup(func() {
		p.rest.Transport.CloseIdleConnections()
		if d.Leaks(p.logged.String()) {
			t.Error("the log holds a token")
		}
		if t.Failed() {
			t.Logf("the bot's log:\n%s", &p.logged)
		}
	})
	return p
}

func (p *process) launch(h chat.Handler) *process {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- p.Run(ctx, h, p.roster) }()
	p.cancel, p.wait = cancel, sync.OnceValue(func() error { return <-ended })
	p.t.Cleanup(func() {
		if err := p.stop(); err != nil && p.discord.Leaks(err.Error()) {
			p.t.Error("Run's error holds a token")
		}
	})
	return p
}

func (p *process) start(h script) *process {
	p.t.Helper()
	p.launch(h).discord.Until("the bot to be ready", p.Ready)
	return p
}

func (p *process) stop() error {
	p.cancel()
	return p.wait()
}

func (p *process) awaitLog(text string) {
	p.t.Helper()
	p.discord.Until("the log to say "+text, func() bool { return strings.Contains(p.logged.String(), text) })
}

// listen serves the interactions endpoint and returns its address.
func (p *process) listen() string { return serve(p.t, p.discord, p.Bot) }

// serve starts a server on the fake's network, and returns its address.
func serve(t testing.TB, d *fakediscord.Discord, h http.Handler) string {
	server := d.Network().Server(h)
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

// A table is one player with one bot, which has yet to start.
type table struct {
	*process
	ann *fakediscord.Player
}

func newTable(t *testing.T, overHTTP bool) table {
	return tableAt(t, newDiscord(t, fakediscord.Config{}), overHTTP)
}

func tableAt(t *testing.T, d *fakediscord.Discord, overHTTP bool) table {
	ann := d.User("ann").In(d.Server().Channel())
	if !overHTTP {
		return table{newProcess(t, d, Config{}), ann}
	}
	p := newProcess(t, d, Config{PublicKey: d.PublicKey})
	d.UseEndpoints(p.listen())
	return table{p, ann}
}

// simulate runs a test on a simulated clock, which moves only when all else
// waits. So the bot keeps its real timers, and a slow machine changes nothing.
func simulate(t *testing.T, test func(*testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))) // ids begin in 2015
		test(t)
	})
}

func runCase(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { simulate(t, test) })
}

func eachCase[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	for name, c := range cases {
		runCase(t, name, func(t *testing.T) { test(t, c) })
	}
}

// simulated runs a test at a table whose interactions come over HTTP.
func simulated(t *testing.T, cfg fakediscord.Config, test func(*testing.T, table)) {
	simulate(t, func(t *testing.T) { test(t, tableAt(t, newDiscord(t, cfg), true)) })
}

// transports says for each whether it is HTTP.
func transports() map[string]bool { return map[string]bool{"gateway": false, "http": true} }

func onBothTransports(t *testing.T, test func(*testing.T, table)) {
	eachCase(t, transports(), func(t *testing.T, overHTTP bool) { test(t, newTable(t, overHTTP)) })
}

// screen sums up what a player sees, without the buttons.
func screen(p *fakediscord.Player) string {
	var lines []string
	for _, m := range p.Sees() {
		m.Rows = nil
		lines = append(lines, m.String())
	}
	return strings.Join(lines, " | ")
}

// idle waits until no interaction is in flight.
func (p *process) idle() {
	p.t.Helper()
	d := p.dispatcher.Load()
	p.discord.Until("the bot to be idle", func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		return d.inFlight == 0
	})
}

// A ledger is a roster in memory, whose first calls may fail.
type ledger struct {
	mu       sync.Mutex
	in       map[string]bool
	failures int
}

func (l *ledger) Joined(_ context.Context, server string) error { return l.set(server, true) }
func (l *ledger) Left(_ context.Context, server string) error   { return l.set(server, false) }

func (l *ledger) set(server string, in bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failures--; l.failures >= 0 {
		return context.DeadlineExceeded
	}
	l.in[server] = in
	return nil
}

func (l *ledger) Servers(context.Context) ([]string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.in)), nil
}

func (l *ledger) is(want map[string]bool) func() bool {
	return func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		return maps.Equal(l.in, want)
	}
}

// sharedBudget is a Take for the processes of one test.
func sharedBudget() rest.Take {
	b := rest.NewBudget(nil, nil)
	return func(ctx context.Context, name string, n, limit int, window time.Duration) (time.Duration, error) {
		return b.Take(ctx, name, n, limit, window), nil
	}
}

// within fails the test if do takes more than some simulated time.
func within(t *testing.T, most time.Duration, do func()) {
	t.Helper()
	began := time.Now()
	if do(); time.Since(began) > most {
		t.Errorf("it took %v, want at most %v", time.Since(began), most)
	}
}
