package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/console"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/role"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A world is the real handlers on a real store, played through the terminal
// console, with a clock that moves only when told to. Every message is held to
// Discord's limits.
type world struct {
	*inside
	t       testing.TB
	store   store.Store
	session *console.Session
	out     bytes.Buffer
	logged  testkit.Buffer

	mu       sync.Mutex
	clock    time.Time
	last     chat.Request
	asked    chat.Request // the last, once it has begun
	reply    chat.Reply
	refusing error // what every post and edit fails with
	deleted  map[string]bool
	cards    []string   // public messages that carried a card
	calls    int        // posts and edits
	boards   []followUp // sent side by side, and not yet shown
	routes   []string   // of every request
	roleErr  error      // what every role is refused with
	adjust   func(*chat.Request)
	answered func(chat.Request)
	observe  func(chat.Message)
}

type followUp struct {
	by chat.Address
	m  chat.Message
}

func newWorld(t testing.TB, s store.Store) *world { return newWorldIn(t, s, words.BuiltIn(), "") }

// newWorldIn is a world whose players all have one locale.
func newWorldIn(t testing.TB, s store.Store, catalogue *words.Catalogue, locale string) *world {
	w := &world{t: t, store: s, clock: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), deleted: map[string]bool{}}
	solve := solver.New(solver.Config{})
	t.Cleanup(solve.Close)
	w.inside = open(app.Config{Store: s, Solver: solve, Now: w.time, Log: slog.New(slog.NewTextHandler(&w.logged, nil)), Roles: w}, 0, Config{Catalogue: catalogue})
	w.session = console.NewSession(w, &w.out, console.Options{Now: w.time, Words: catalogue, Locale: locale})
	return w
}

// Two wins on 3×3, in 11 and 12 moves.
const (
	parWin  = "/move b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2"
	longWin = "/move b1 b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2"
)

func eachWorld(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) { test(t, newWorld(t, s).withSmallPools()) })
}

// withSmallPools swaps the generator's pools for a few positions, so that a
// better generator changes no transcript.
func (w *world) withSmallPools() *world {
	pool := func(name string, origin game.Origin, level string, starts ...string) game.Pool {
		var puzzles []game.Puzzle
		for _, text := range starts {
			start := testkit.Position(w.t, text)
			puzzles = append(puzzles, game.Puzzle{Start: game.Position{Position: start}, Origin: origin, Level: level, Par: len(w.best(start)), Proven: true})
		}
		return game.NewPool(name, puzzles)
	}
	w.supply.RacePool = func(kind supply.Kind, level supply.Level) game.Pool {
		if kind == "coins" {
			return pool(string(kind), game.Fresh, string(level), "2110111111")
		}
		return pool(string(kind), game.Fresh, string(level), "xxx/_xo/ooo")
	}
	w.supply.DailyPool = func() game.Pool { return pool("daily", game.Daily, "medium", "x_x/xxo/ooo") }
	return w
}

func (w *world) best(p puzzle.Position) []puzzle.Move {
	w.t.Helper()
	r, err := w.solver.Solve(w.t.Context(), p, solver.Options{})
	if err != nil || r.Status != solver.Solved {
		w.t.Fatalf("solving %v: %v, %v", p, r.Status, err)
	}
	return r.Moves
}

func (w *world) time() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.clock
}

func (w *world) skipTime(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clock = w.clock.Add(d)
}

// wait moves the clock and runs the jobs that fall due.
func (w *world) wait(d time.Duration) {
	w.t.Helper()
	w.skipTime(d)
	if err := w.worker(w).Drain(w.t.Context()); err != nil {
		w.t.Fatal(err)
	}
	slices.SortFunc(w.boards, func(a, b followUp) int { return strings.Compare(a.by.Token, b.by.Token) })
	for _, board := range w.boards {
		_, _ = w.session.FollowUp(w.t.Context(), board.by, board.m) // a test may have used a token of its own
	}
	w.boards = nil
}

func (w *world) check(m chat.Message) {
	if w.observe != nil {
		w.observe(m)
	}
	if err := fakediscord.CheckMessage(m); err != nil {
		w.t.Errorf("Discord would refuse this: %v\n%s", err, m.Text)
	}
	for _, b := range slices.Concat(slices.Concat(m.Board, m.Rows)...) {
		if !b.Disabled && b.URL == "" && w.routeName(chat.Request{Kind: chat.Press, Control: b.ID}) == "unknown" {
			w.t.Errorf("no handler takes the button %s", b.ID)
		}
	}
}

func (w *world) Handle(ctx context.Context, req chat.Request) chat.Reply {
	if w.adjust != nil {
		w.adjust(&req)
	}
	w.mu.Lock()
	w.asked = req
	w.mu.Unlock()
	reply := w.Handlers.Handle(ctx, req)
	if w.answered != nil {
		w.answered(req)
	}
	for _, m := range reply.Messages {
		w.check(m)
	}
	if err := fakediscord.CheckChoices(reply.Choices); err != nil {
		w.t.Error(err)
	}
	if n := len(reply.Messages); n > 5 || (n == 0) != (req.Kind == chat.Autocomplete) || reply.Update && req.Kind != chat.Press {
		w.t.Errorf("%+v got %d messages, update %v", req, n, reply.Update)
	}
	if sent := reply.Sent; sent != nil {
		reply.Sent = func(ctx context.Context, at chat.Address) {
			w.cards = append(w.cards, at.Message)
			sent(ctx, at)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.last, w.reply, w.routes = req, reply, append(w.routes, w.routeName(req))
	return reply
}

func (w *world) Post(ctx context.Context, channel, nonce string, m chat.Message) (string, error) {
	w.check(m)
	if w.calls++; w.refusing != nil {
		return "", w.refusing
	}
	if w.deleted[channel] {
		return "", chat.ErrNoChannel
	}
	return w.session.Post(ctx, channel, nonce, m)
}

func (w *world) FollowUp(ctx context.Context, by chat.Address, m chat.Message) (string, error) {
	if !m.Private {
		w.check(m)
		return w.session.FollowUp(ctx, by, m)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.check(m)
	w.boards = append(w.boards, followUp{by, m})
	return "", nil
}

func (w *world) MakeRole(_ context.Context, _, name string, _ bool) (string, error) {
	return strings.ReplaceAll(strings.ToLower(name), " ", "-"), w.roleErr
}

func (w *world) CheckRole(context.Context, string, string) error { return w.roleErr }

func (w *world) GiveRole(_ context.Context, _, role, user string) error {
	if w.roleErr == nil {
		fmt.Fprintf(&w.out, "  role: %s gets %s\n", user, role)
	}
	return w.roleErr
}

func (w *world) TakeRole(_ context.Context, _, role, user string) error {
	fmt.Fprintf(&w.out, "  role: %s loses %s\n", user, role)
	return nil
}

func (w *world) Edit(ctx context.Context, at chat.Address, m chat.Message) error {
	w.check(m)
	if w.calls++; w.deleted[at.Message] {
		return chat.ErrGone
	}
	if w.refusing != nil {
		return w.refusing
	}
	if w.deleted[at.Channel] {
		return chat.ErrNoChannel
	}
	return w.session.Edit(ctx, at, m)
}

// do plays lines, a second apart, and returns what they printed. Besides what
// the console takes, a line may be one of the stage directions below.
func (w *world) do(script ...string) string {
	w.t.Helper()
	from := w.out.Len()
	for _, line := range script {
		direction, ok := strings.CutPrefix(line, "~ ")
		if !ok {
			w.skipTime(time.Second)
			w.session.Do(w.t.Context(), line)
			continue
		}
		fmt.Fprintln(&w.out, line)
		if err := w.direct(direction); err != nil {
			w.t.Fatalf("%s: %v", line, err)
		}
	}
	return w.out.String()[from:]
}

func (w *world) direct(direction string) error {
	verb, rest, _ := strings.Cut(direction, " ")
	d, err := time.ParseDuration(rest)
	switch verb {
	case "wait": // time passes
		w.wait(d)
		return err
	case "skip": // time passes, but no job runs
		w.skipTime(d)
		return err
	case "again": // the last request is delivered twice
		for _, m := range w.Handle(w.t.Context(), w.last).Messages {
			first, _, _ := strings.Cut(m.Text, "\n")
			fmt.Fprintln(&w.out, "  again:", first)
		}
	case "tap": // the player taps their way to a win, and only the last screen is shown
		return w.tapToWin(rest)
	case "power":
		w.roleErr = role.ErrPower
	case "offline": // nobody can reach the bot for a while
		err = cmp.Or(err, w.game.Online(w.t.Context(), w.time(), w.time()))
		w.skipTime(d)
		return cmp.Or(err, w.game.Online(w.t.Context(), w.time(), w.time().AddDate(100, 0, 0)))
	case "delete-channel":
		w.deleted[rest] = true
	case "file": // the last reply's
		fmt.Fprintf(&w.out, "%s", bytes.TrimPrefix(w.reply.Messages[0].Files[0].Data, []byte("\ufeff")))
	case "delete-card":
		w.deleted[w.cards[len(w.cards)-1]] = true
	case "forbid":
		w.refusing = chat.ErrUnreachable
	case "outage":
		w.refusing = errors.New("503")
	case "allow":
		w.refusing = nil
	default:
		return errors.New("no such direction")
	}
	return nil
}

// expect plays a line and fails unless its output holds each of the wants.
func (w *world) expect(line string, wants ...string) string {
	w.t.Helper()
	got := w.do(line)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			w.t.Errorf("want %q in:\n%s", want, got)
		}
	}
	return got
}

// board returns the current player's board.
func (w *world) board() game.Board {
	w.t.Helper()
	req := w.session.Request(chat.Slash)
	b, err := w.game.Look(w.t.Context(), game.Caller{Time: req.Time, Space: game.Space(req.Server, req.Channel), Channel: req.Channel, User: req.User}, game.Target{})
	if err != nil {
		w.t.Fatal(err)
	}
	return b
}

// win finishes the current player's board in the fewest moves.
func (w *world) win() string {
	w.t.Helper()
	return w.expect("/move "+puzzle.FormatLine(w.best(w.board().Position)), "Solved")
}

// tapToWin presses keys until the current player's board is won: by the
// lessons' method if how says so, and otherwise in the fewest moves. After that
// word, how may name the board's message.
func (w *world) tapToWin(how string) error {
	how, message, _ := strings.Cut(how, " ")
	b := w.board()
	line := w.best(b.Position)
	if how == "method" {
		l, _, _ := teach.FindLesson(cmp.Or(b.Round.Topic, "5x5"))
		if tip, ok := l.Tip(b.Position); ok {
			line = tip.Moves
		}
	}
	from := w.out.Len()
	for _, m := range line {
		if coin, to, ok := m.Places(); ok && !w.hasMove(m) { // the coin, and then its move
			if w.do(message + " " + strconv.Itoa(coin)); len(w.reply.Messages[0].Board) > 0 {
				m = puzzle.Move(strconv.Itoa(to))
			}
		}
		w.out.Truncate(from)
		screen := w.do(message + " " + string(m))
		if w.last.Kind != chat.Press {
			return fmt.Errorf("no button plays %s:\n%s", m, screen)
		}
		_, screen, _ = strings.Cut(screen, "\n")
		w.out.Truncate(from)
		w.out.WriteString(screen)
	}
	return nil
}

// hasMove reports whether the last reply has a button for a move.
func (w *world) hasMove(move puzzle.Move) bool {
	m := w.reply.Messages[len(w.reply.Messages)-1]
	return slices.ContainsFunc(slices.Concat(slices.Concat(m.Board, m.Rows)...), func(b chat.Button) bool { return strings.HasSuffix(b.ID, "/"+string(move)) })
}

// records returns every stored record as text.
func (w *world) records() string {
	w.t.Helper()
	spaces, err := w.store.Spaces(w.t.Context())
	var b strings.Builder
	for _, space := range spaces {
		records, listErr := w.store.List(w.t.Context(), store.Range{Space: space})
		err = errors.Join(err, listErr)
		for _, r := range records {
			fmt.Fprintf(&b, "%s %s %s\n", r.Space, r.Name, r.Value)
		}
	}
	if err != nil {
		w.t.Fatal(err)
	}
	return b.String()
}
