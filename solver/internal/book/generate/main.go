// Generate searches for the book's lines and writes them to a file.
//
//	go run ./internal/book/generate FILE
//
// A search that cannot finish is stopped by work done and not by the clock, so
// that the book does not depend on the machine's speed. A line that is proven
// again is kept, so that hints change only for the better.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/method"
	"leapfrog/solver/internal/sweep"
)

const (
	largest      = 13
	openingSize  = 7
	openingMoves = 3         // how deep the book goes into that size
	phaseEffort  = 8_000_000 // nodes for each choice of phases, on a start that the solver cannot prove
	memory       = 6 << 30
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FILE")
	}
	text, err := generate()
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type writer struct {
	solver *solver.Solver
	text   strings.Builder
	done   map[puzzle.Position]bool // along the lines so far, or lost
}

func generate() (string, error) {
	w := writer{solver: solver.New(solver.Config{Workers: 1, MemoryLimit: memory}), done: map[puzzle.Position]bool{}}
	defer w.solver.Close()
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free} {
		for size := 3; size <= largest && (size <= 5 || rules != puzzle.Free); size += 2 {
			start, err := puzzle.NewGrid(size, size, rules)
			switch {
			case err != nil:
			case size == openingSize:
				err = w.opening(start)
			case size == largest, size == 11 && rules == puzzle.Classic:
				err = w.attempt(start)
			default:
				err = w.prove(start)
			}
			if err != nil {
				return "", fmt.Errorf("size %d, %s rules: %w", size, rules, err)
			}
		}
	}
	for _, named := range puzzle.Shelf() {
		if g, ok := named.Start.(puzzle.Grid); ok {
			if err := w.prove(g); err != nil {
				return "", fmt.Errorf("%s: %w", named.Name, err)
			}
		}
	}
	return w.text.String(), nil
}

// opening proves every position within a few moves of the start.
func (w *writer) opening(start puzzle.Position) error {
	layer := []puzzle.Position{start}
	for range openingMoves + 1 {
		var next []puzzle.Position
		for _, p := range layer {
			if err := w.prove(p); err != nil {
				return err
			}
			for _, m := range p.Moves() {
				after, err := p.Play(m)
				if err != nil {
					return err
				}
				next = append(next, after)
			}
		}
		layer = next
	}
	return nil
}

// prove adds the shortest line from p, unless p is lost or the book has it.
func (w *writer) prove(p puzzle.Position) error {
	if w.done[p] || w.done[p.Mirror()] {
		return nil
	}
	w.done[p] = true
	old, _ := solver.Known(p)
	r, err := w.solver.Solve(context.Background(), p, solver.Options{NoBook: true, InHand: old.Moves})
	switch {
	case err != nil || r.Status == solver.Impossible:
		return err
	case !r.Optimal:
		return fmt.Errorf("no proof for %v", p)
	}
	return w.add(p, r.AtLeast, r.Moves)
}

// attempt adds the bound that a start's certificate proves, with the best line
// from any way to fix the columns' phases.
func (w *writer) attempt(g puzzle.Grid) error {
	certificate, err := os.ReadFile(fmt.Sprintf("../proofs/%s-%d.txt", g.Rules(), g.Rows()))
	if err != nil {
		return err
	}
	var atLeast int
	if _, err := fmt.Sscan(string(certificate), new(int), new(string), &atLeast); err != nil {
		return err
	}
	from, to, best := board.Of(g), board.Of(g.Goal()), method.Weave(g.Rows(), g.Rules())
	found := func(line board.Line) bool {
		best = line
		return true
	}
	// Playing a line backwards changes every phase, so half of them are enough.
	for phases := uint(0); phases < 1<<(g.Cols()-1) && len(best) > atLeast; phases++ {
		sweep.InPhase(meter.New(context.Background(), phaseEffort, memory), from, to, phases, len(best), found)
	}
	return w.add(g, atLeast, from.Notation(best))
}

func (w *writer) add(p puzzle.Position, atLeast int, moves []puzzle.Move) (err error) {
	log.Printf("%v: %d moves, at least %d", p, len(moves), atLeast)
	fmt.Fprintf(&w.text, "%v\t%d\t%s\n", p, atLeast, puzzle.FormatLine(moves))
	for _, m := range moves {
		p, err = p.Play(m)
		if err != nil {
			return err
		}
		w.done[p] = true
	}
	return nil
}
