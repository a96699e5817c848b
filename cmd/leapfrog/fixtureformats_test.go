package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// formatGames are a fixture's games of the formats that came with v2. They have
// a server and players of their own.
type formatGames struct {
	RaceResults, RaceLine         string // an ended race's button, and its winner's moves
	EventStandings                string
	Lesson, Training, Duel, Event halfPlayed
}

// halfPlayed is a board with one move made, and the way on to a win.
type halfPlayed struct {
	Player string
	Next   string // the button of the second move
	Rest   string // the moves after that
}

func formatTable(t *testing.T, s store.Store, since time.Duration) *table {
	tb := newTable(t, s, recordedAt.Add(since))
	tb.server, tb.channel = "101", "201"
	return tb
}

func asManager(req chat.Request) chat.Request {
	req.Manager = true
	return req
}

// beginFormats leaves an ended race and an ended duel, which player 11 won, and a
// lesson, a training puzzle, a second duel and an event, each half played.
func beginFormats(t *testing.T, s store.Store) *formatGames {
	var g formatGames
	duel := func(tb *table) string {
		invitation := tb.ask("11", slash("duel", "opponent", "12", "level", "easy"), "challenges")
		return buttonID(t, tb.ask("12", press(buttonID(t, invitation, "Accept")), "Duel"), "Play")
	}
	tb := formatTable(t, s, -30*time.Minute)
	join := buttonID(t, tb.ask("11", slash("race", "puzzle", "grid", "level", "easy"), "Fresh race"), "Join")
	tb.ask("12", press(join), "You are in")
	tb.ask("10", asManager(slash("event create", "name", "Cup", "puzzles", "2", "puzzle", "grid", "level", "easy")), "Cup")
	cards := tb.catchUp(s)
	event := cards[slices.IndexFunc(cards, func(m chat.Message) bool { return strings.Contains(m.Text, "Cup") })]
	g.EventStandings = buttonID(t, event, "Standings")

	tb = formatTable(t, s, -29*time.Minute)
	g.RaceLine = tb.win("11", tb.ask("11", press(join), "0 moves"))
	more := tb.ask("12", press(buttonID(t, tb.ask("12", press(join), "0 moves"), "More")), "Race")
	tb.ask("12", press(buttonID(t, more, "Done")), "You are done")
	results := formatTable(t, s, -28*time.Minute).catchUp(s)
	g.RaceResults = buttonID(t, results[len(results)-1], "Results")

	play := duel(formatTable(t, s, -27*time.Minute))
	tb = formatTable(t, s, -26*time.Minute)
	tb.win("11", tb.ask("11", press(play), "0 moves"))
	formatTable(t, s, -10*time.Minute).catchUp(s)

	play = duel(formatTable(t, s, -time.Minute))
	tb = formatTable(t, s, 0)
	g.Duel = tb.halfPlay("11", tb.ask("11", press(play), "0 moves"))
	tb.win("13", tb.ask("13", press(buttonID(t, event, "Puzzle 1")), "0 moves"))
	g.Event = tb.halfPlay("13", tb.ask("13", press(buttonID(t, event, "Puzzle 2")), "0 moves"))
	tb.win("14", tb.ask("14", slash("learn"), "Lesson 1 "))
	g.Lesson = tb.halfPlay("14", tb.ask("14", slash("learn"), "Lesson 2 "))
	tb.win("15", tb.ask("15", slash("train"), "Training"))
	g.Training = tb.halfPlay("15", tb.ask("15", slash("train"), "0 moves"))
	return &g
}

func (g *formatGames) playOn(t *testing.T, s store.Store) {
	tb := formatTable(t, s, time.Minute)
	tb.ask("12", press(g.RaceResults), g.RaceLine)
	tb.ask("11", slash("stats"), "10 in all")
	for _, board := range []halfPlayed{g.Lesson, g.Training, g.Duel, g.Event} {
		tb.ask(board.Player, press(board.Next), "2 moves")
		tb.ask(board.Player, slash("move", "moves", board.Rest), "🎉")
	}
	tb.ask(g.Lesson.Player, slash("stats"), "Lessons passed: 2 ")
	tb.ask(g.Training.Player, slash("stats"), "won 2 of 2")
	tb.ask("12", press(g.EventStandings), "2 of 2 solved")
}

// end has the stored jobs end the duel and the event.
func (g *formatGames) end(t *testing.T, s store.Store) {
	var p poster
	defer formatTable(t, s, 25*time.Hour).work(&p)()
	for _, want := range []string{"<@11> **2–0** <@12>", "<@13> wins!"} {
		storetest.Eventually(t, "a post with "+want, func() error {
			if posts := p.posted(); !slices.ContainsFunc(posts, func(m chat.Message) bool { return strings.Contains(m.Text, want) }) {
				return fmt.Errorf("only %+v", posts)
			}
			return nil
		})
	}
}

// solve returns a shortest win of the puzzle on a new board.
func (tb *table) solve(board chat.Message) []puzzle.Move {
	tb.t.Helper()
	var starts []puzzle.Position
	for _, l := range teach.Ladder() {
		starts = append(starts, l.Start)
	}
	for _, p := range supply.AtLevel(slices.Concat(supply.Rows(supply.ForRaces, "grid"), supply.Rows(supply.ForDuels, "grid")), supply.Easy) {
		starts = append(starts, p.Start())
	}
	for p := range supply.Nearest("grid", 0) {
		starts = append(starts, p.Start())
	}
	at := slices.IndexFunc(starts, func(p puzzle.Position) bool {
		return strings.Contains(board.Text, "```\n"+render.Board(p)+"\n```")
	})
	if at < 0 {
		tb.t.Fatalf("no known puzzle is in %+v", board)
	}
	search := solver.New(solver.Config{})
	defer search.Close()
	result, err := search.Solve(tb.t.Context(), starts[at], solver.Options{})
	noError(tb.t, err)
	return result.Moves
}

func (tb *table) win(player string, board chat.Message) (line string) {
	tb.t.Helper()
	moves := tb.solve(board)
	line = puzzle.FormatLine(moves)
	tb.ask(player, slash("move", "moves", line), "🎉")
	return line
}

func (tb *table) halfPlay(player string, board chat.Message) halfPlayed {
	tb.t.Helper()
	moves := tb.solve(board)
	board = tb.ask(player, press(buttonID(tb.t, board, string(moves[0]))), "1 move")
	return halfPlayed{player, buttonID(tb.t, board, string(moves[1])), puzzle.FormatLine(moves[2:])}
}

// work runs jobs until stop is called.
func (tb *table) work(p *poster) (stop func()) {
	ctx, cancel := context.WithCancel(tb.t.Context())
	var working sync.WaitGroup
	working.Go(func() { tb.handlers.Work(ctx, p) })
	return func() {
		cancel()
		working.Wait()
	}
}

// catchUp runs the jobs that are due, and returns what they posted.
func (tb *table) catchUp(s store.Store) []chat.Message {
	var p poster
	for busy := true; busy; {
		stop := tb.work(&p)
		time.Sleep(time.Second)
		stop() // which hands back any job that is still running
		busy = false
		for lane := range store.Lanes {
			due, err := s.Due(tb.t.Context(), lane, tb.now, 1)
			noError(tb.t, err)
			busy = busy || len(due) > 0
		}
	}
	return p.posted()
}

// A poster keeps what jobs post.
type poster struct {
	mu    sync.Mutex
	posts []chat.Message
}

func (p *poster) posted() []chat.Message {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.posts)
}

func (p *poster) Post(_ context.Context, _, _ string, m chat.Message) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.posts = append(p.posts, m)
	return strconv.Itoa(400 + len(p.posts)), nil
}

func (*poster) Edit(context.Context, chat.Address, chat.Message) error { return nil }

func (*poster) FollowUp(context.Context, chat.Address, chat.Message) (string, error) {
	return "", chat.ErrUnreachable
}
