// Gen writes the table of fresh puzzles, and prints what each pool holds.
//
// Usage:
//
//	go run ./gen FILE
//
// It grows puzzles backwards from their goals, grades each by the reasoning
// that it needs, and draws the pools from those that suit them. The seed is
// fixed, so it always writes the same table.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

const seed = 1898

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen FILE")
	}
	var file bytes.Buffer
	table, _ := gzip.NewWriterLevel(&file, gzip.BestCompression) // the level is valid
	if err := errors.Join(generate(table, os.Stdout), table.Close()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// A kind is what the generator knows of one kind of puzzle.
type kind struct {
	name   string
	public []string // starts, besides the lessons', on which anyone may get hints
	goals  []string
	before func(position string) []string // the positions that lead to it in one move
	width  int                            // how many positions of one class and length are grown further
	// style tells the boards apart, which draws take in turn. It is empty for a start that is not to be offered.
	style func(puzzle.Position, teach.Grade) string
	// core is the same for two positions that are one puzzle in disguise.
	core  func(puzzle.Position) string
	rate  func(teach.Grade) int
	pools []pool
}

func kinds() []kind { return []kind{grids(), coins()} }

func generate(table, report io.Writer) error {
	for _, k := range kinds() {
		random := rand.New(rand.NewPCG(seed, 0))
		d := newDealer(k, k.grow(random), random)
		for _, p := range k.pools {
			drawn, err := d.draw(p)
			if err != nil {
				return err
			}
			for _, c := range drawn {
				fmt.Fprintf(table, "%s\t%s\t%s\t%08x\t%d\t%d\t%s\n", k.name, p.use, p.level, c.id, c.rating, c.Par, c.start)
			}
			fmt.Fprintf(report, "%s %s %s: %s\n", k.name, p.use, p.level, describe(drawn))
		}
	}
	return nil
}

func parse(text string) puzzle.Position {
	p, err := puzzle.Parse(text)
	if err != nil {
		panic(fmt.Sprintf("%s is no position: %v", text, err))
	}
	return p
}
