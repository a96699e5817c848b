package commands

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A cheat has one puzzle at stake, and tries to learn of it from other boards.
type cheat struct {
	*scene
	rng   *rand.Rand
	stake game.Round
	home  string // the server that it is played in
}

// TestTheSolverKeepsAPuzzleAtStakeToItself tests the guard's one rule. Whatever
// the cheat has done before, asking about a position in the puzzle's first half
// is refused, and in the same words whether or not that can be won.
func TestTheSolverKeepsAPuzzleAtStakeToItself(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	asked := map[string]int{}
	for seed := range uint64(24) {
		c := newCheat(t, seed)
		refusals := map[string]string{}
		for range 12 {
			c.wander()
			how, reply := c.ask()
			if how == "" {
				continue
			}
			asked[how]++
			text := reply.Messages[0].Text
			if first, seen := refusals[how]; !c.refuses(text) || seen && text != first {
				t.Fatalf("seed %d, with the %s %v at stake, %s got:\n%s\nand before:\n%s", seed, c.stake.Origin, c.stake.Start, how, text, first)
			}
			refusals[how] = text
		}
		if b, err := c.game.Look(t.Context(), c.atHome(), game.Target{Round: c.stake.ID}); err != nil || b.Seat.Help != game.Unassisted {
			t.Errorf("seed %d: asking cost %+v, %v", seed, b.Seat.Standing, err)
		}
	}
	if len(asked) < 5 {
		t.Errorf("only these were tried: %v", asked)
	}
}

func newCheat(t *testing.T, seed uint64) *cheat {
	c := &cheat{scene: newScene(t), rng: rand.New(rand.NewPCG(seed, 1)), home: "home"}
	c.inside = open(app.Config{Store: c.store, Solver: c.solver, Now: c.time}, byte(seed), Config{})
	c.goTo(c.home, "general")
	kind := string(supply.Kinds()[seed/5%2])
	switch seed % 5 {
	case 0:
		c.runs("cheat", "daily")
	case 1:
		c.runs("cheat", "train", "puzzle", kind)
	case 2:
		c.runs("cheat", "race", "puzzle", kind)
	case 3:
		c.presses("bob", control.ID("accept", "cheat", "v"+c.runs("cheat", "duel", "opponent", "bob", "puzzle", kind)))
	default:
		_, leg := c.startsEvent("")
		c.presses("cheat", control.ID("play", leg))
	}
	c.wait(game.Countdown)
	c.stake = c.boardOf("cheat").Round
	for i := range c.rng.IntN(2) * 40 {
		c.goTo(fmt.Sprint("other", i), "general")
		c.runs("cheat", "grid start", "size", "3")
	}
	return c
}

func (c *cheat) atHome() game.Caller {
	c.goTo(c.home, "general")
	return c.callerFor("cheat")
}

// wander goes somewhere, and perhaps plays something else there.
func (c *cheat) wander() {
	c.goTo([]string{c.home, "away", ""}[c.rng.IntN(3)], fmt.Sprint("channel", c.rng.Uint32()))
	if line := [][]string{nil, nil, {"learn"}, {"coins play"}, {"review"}}[c.rng.IntN(5)]; line != nil {
		c.runs("cheat", line[0])
	}
}

func (c *cheat) refuses(text string) bool {
	return strings.Contains(text, "give away") || strings.Contains(text, "still being played") || strings.Contains(text, "training puzzle")
}

// ask tries one way to hear of a position early in the puzzle, and names it, unless it was not open.
func (c *cheat) ask() (how string, reply chat.Reply) {
	at, line := c.stake.Start.Position, []puzzle.Move(nil)
	for range c.rng.IntN(c.stake.Par/2+1) / 2 {
		if moves := at.Moves(); len(moves) > 0 {
			line = append(line, moves[c.rng.IntN(len(moves))])
			at, _ = at.Play(line[len(line)-1])
		}
	}
	run := func(command string, options ...string) chat.Reply {
		c.skipTime(time.Millisecond)
		return c.Handle(c.t.Context(), c.commandBy("cheat", command, options...))
	}
	how = []string{"solo", "race", "together", "hint-yes", "mine-yes", "review"}[c.rng.IntN(6)]
	if how == "solo" {
		return how, c.presses("cheat", control.ID("solo-yes", puzzle.Code(at)))
	} else if !strings.Contains(how, "-") && how != "review" {
		return how, run("puzzle", "which", at.String(), "mode", how)
	}

	// The rest need a board of the cheat's own, steered into the puzzle from outside it.
	for outside, way := range ancestors(c.stake.Start.Position, 4) {
		c.presses("cheat", control.ID("solo-yes", puzzle.Code(outside)))
		if b, open, _ := c.game.OpenSolo(c.t.Context(), c.callerFor("cheat")); open && b.Position == outside {
			run("move", "moves", puzzle.FormatLine(append(way, line...)))
			if how == "mine-yes" {
				return how, c.presses("cheat", control.ID(how, b.Round.ID, solver.Best))
			}
			return how, c.presses("cheat", control.ID(how, b.Round.ID))
		}
	}
	return "", reply
}

// ancestors yields grids from which so many moves lead to p, with those moves.
func ancestors(p puzzle.Position, moves int) iter.Seq2[puzzle.Position, []puzzle.Move] {
	return func(yield func(puzzle.Position, []puzzle.Move) bool) {
		if moves == 0 {
			yield(p, nil)
			return
		}
		text := p.String()
		gap := strings.LastIndex(text, "_")
		for i := strings.LastIndex(text, ":") + 1; gap >= 0 && i < len(text); i++ {
			swapped := []byte(text)
			swapped[i], swapped[gap] = swapped[gap], swapped[i]
			before, err := puzzle.Parse(string(swapped))
			if err != nil {
				continue
			}
			for _, m := range before.Moves() {
				if after, _ := before.Play(m); after != p {
					continue
				}
				for first, way := range ancestors(before, moves-1) {
					if !yield(first, append(way, m)) {
						return
					}
				}
			}
		}
	}
}

func TestHelpOnAClassicMarksEveryRaceOfIt(t *testing.T) {
	s := newScene(t)
	race := s.runs("cheat", "grid start", "size", "3", "minutes", "10")
	s.goTo("local", "thread")
	s.presses("cheat", control.ID("hint-yes", s.runs("cheat", "grid start", "size", "3", "mode", "together")))
	s.goTo("local", "general")
	if b := s.boardOf("cheat"); b.Round.ID != race || b.Seat.Help != game.Assisted {
		t.Errorf("the seat in the race is %+v", b.Seat.Standing)
	}
}
