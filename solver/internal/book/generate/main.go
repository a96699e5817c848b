// Generate searches for the book's lines and writes them to a file.
//
//	go run ./internal/book/generate FILE
//
// A search that cannot finish is stopped by work done and not by the clock, so
// that the book comes out the same on any machine.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/book"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/sweep"
)

const (
	largestProven = 7
	largest       = 11
	openingMoves  = 3           // how deep the book goes into the largest proven size
	effort        = 300_000_000 // nodes for each start that cannot be proven
	memory        = 4 << 30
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
	w := writer{solver: solver.New(solver.Config{Workers: runtime.GOMAXPROCS(0), MemoryLimit: memory}), done: map[puzzle.Position]bool{}}
	defer w.solver.Close()
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free} {
		for size := 3; size <= largest && (size <= 5 || rules != puzzle.Free); size += 2 {
			start, err := puzzle.NewGrid(size, size, rules)
			switch {
			case err != nil:
			case size < largestProven:
				err = w.prove(start)
			case size == largestProven:
				err = w.opening(start)
			default:
				err = w.attempt(start)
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
	r, err := w.solver.Solve(context.Background(), p, solver.Options{NoBook: true})
	switch {
	case err != nil || r.Status == solver.Impossible:
		return err
	case !r.Optimal:
		return fmt.Errorf("no proof for %v", p)
	}
	return w.add(p, book.Proven, r.Moves)
}

// attempt adds the best line that a fixed effort finds.
func (w *writer) attempt(g puzzle.Grid) error {
	from := board.Of(g)
	var best board.Line
	m := meter.New(context.Background(), effort, memory)
	sweep.Search(m, from, board.Of(g.Goal()), math.MaxInt, func(line board.Line) bool {
		best = line
		return true
	})
	switch {
	case best == nil:
		return errors.New("no line found")
	case m.Err() == nil:
		return w.add(g, book.Proven, from.Notation(best))
	}
	return w.add(g, book.BestKnown, from.Notation(best))
}

func (w *writer) add(p puzzle.Position, kind string, moves []puzzle.Move) (err error) {
	log.Printf("%v: %d moves, %s", p, len(moves), kind)
	fmt.Fprintf(&w.text, "%v\t%s\t%s\n", p, kind, puzzle.FormatLine(moves))
	for _, m := range moves {
		if p, err = p.Play(m); err != nil {
			return err
		}
		w.done[p] = true
	}
	return nil
}
