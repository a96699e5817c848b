// Certify writes a certificate for the program in proofs/ to check.
//
//	go run ./solver/internal/certify SIZE RULES MOVES > FILE
//
// It only looks for good prices. Whether they prove that no win is shorter than
// MOVES is for the checker to say.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/sweep"
)

const rounds = 600 // after that, prices barely improve

func main() {
	log.SetFlags(0)
	var size, moves int
	var rules puzzle.Rules
	if _, err := fmt.Sscan(strings.Join(os.Args[1:], " "), &size, &rules, &moves); err != nil || rules == puzzle.Free {
		log.Fatal("usage: certify SIZE standard|classic MOVES")
	}
	g, err := puzzle.NewGrid(size, size, rules)
	if err != nil {
		log.Fatal(err)
	}
	cuts, err := sweep.Prices(meter.New(context.Background(), meter.Unlimited, 12<<30), board.Of(g), board.Of(g.Goal()), rounds)
	if err != nil {
		log.Fatal(err)
	}
	// The checker gives the east half of the board the west's prices, turned half a
	// circle. The mean of a market's two halves is no worse than they are.
	fmt.Println(size, rules, moves)
	for i, west := range cuts[:size/2] {
		east := cuts[len(cuts)-1-i]
		for first := 0; first < len(west); first += 3 * size {
			var line []any
			for row := range size {
				w, e := west[first+3*row:], east[first+3*(size-1-row):]
				line = append(line, (w[0]-e[1])/2, (w[2]+256-e[2])/2, (w[1]-e[0])/2)
			}
			fmt.Println(line...)
		}
	}
}
