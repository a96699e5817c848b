package main

import (
	"math/rand/v2"

	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

const (
	maxMoves = 30
	// gradesAtOnce bounds memory: a grader is then replaced.
	gradesAtOnce = 4000
)

// A candidate is a start that may go in the table.
type candidate struct {
	teach.Grade
	start  puzzle.Position
	id     uint32
	rating int
	style  string
}

// grow takes moves back from the goals, one at a time. Taking a move back never
// lowers the look-ahead, so a position that needs too much is a dead end. There
// are millions of the rest, and it keeps a random few of each class.
func (k kind) grow(random *rand.Rand) []candidate {
	type class struct {
		style          string
		ahead, choices int
	}
	var all []candidate
	var grader *teach.Grader
	layer, seen := k.goals, map[uint32]bool{}
	for range maxMoves {
		var earlier []string
		for _, position := range layer {
			earlier = append(earlier, k.before(position)...)
		}
		shuffle(random, earlier)
		layer = nil
		kept := map[class]int{}
		for _, position := range earlier {
			p := parse(position)
			id := supply.ID(p)
			if seen[id] {
				continue
			}
			if len(seen)%gradesAtOnce == 0 {
				grader = teach.NewGrader()
			}
			seen[id] = true
			g, ok := grader.Grade(p)
			c := class{k.style(p, g), g.Ahead, g.Choices}
			if !ok || kept[c] == k.width {
				continue
			}
			kept[c]++
			layer = append(layer, position)
			if c.style != "" {
				all = append(all, candidate{g, p, id, k.rate(g), c.style})
			}
		}
	}
	return all
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
