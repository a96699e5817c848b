package main

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

func coins() kind {
	var goals []string
	for stacks := 2; 2*stacks <= teach.MaxPlaces; stacks++ {
		goals = append(goals, spell(strings.Repeat("2", stacks)), spell(strings.Repeat("S", stacks)))
	}
	return kind{
		name:   "coins",
		goals:  goals,
		before: coinsBefore,
		width:  400,
		style:  coinStyle,
		core:   coinCore,
		rate:   func(g teach.Grade) int { return 150 + 130*g.Ahead + 90*g.Choices + 70*g.Par },
		pools: []pool{
			{use: "daily", level: "medium", size: 200, ahead: span{2, 4}, par: span{6, 8}, choices: 3},
			{use: "race", level: "easy", size: 200, ahead: span{1, 3}, par: span{4, 6}, choices: 2},
			{use: "race", level: "medium", size: 200, ahead: span{4, 4}, par: span{5, 9}, choices: 2},
			{use: "race", level: "hard", size: 200, ahead: span{5, 7}, par: span{7, 10}, choices: 3},
			{use: "duel", level: "easy", size: 64, ahead: span{1, 3}, par: span{4, 6}, choices: 2},
			{use: "duel", level: "medium", size: 76, ahead: span{4, 4}, par: span{5, 9}, choices: 2},
			{use: "duel", level: "hard", size: 100, ahead: span{5, 7}, par: span{7, 10}, choices: 3},
			{use: training, size: 3_000, ahead: span{0, 7}, par: span{2, 10}},
		},
	}
}

// Piles are a row without its empty places: 1 is a single coin and 2 a stack,
// or on a marked place T and S.
func pilesOf(c puzzle.Coins) string {
	var piles []byte
	targets := c.Targets()
	for place := 1; place <= c.Places(); place++ {
		letters := "12"
		if slices.Contains(targets, place) {
			letters = "TS"
		}
		if n := c.At(place); n > 0 {
			piles = append(piles, letters[n-1])
		}
	}
	return string(piles)
}

// spell writes piles as a position.
func spell(piles string) string {
	var targets []string
	for i, pile := range piles {
		if pile == 'T' || pile == 'S' {
			targets = append(targets, strconv.Itoa(i+1))
		}
	}
	return strings.TrimSuffix("coins:row:"+unmarked(piles)+":"+strings.Join(targets, ","), ":")
}

func unmarked(piles string) string {
	return strings.ReplaceAll(strings.ReplaceAll(piles, "T", "1"), "S", "2")
}

// coinsBefore lifts a coin off a stack, and puts it back beyond two singles or one stack.
func coinsBefore(position string) []string {
	var earlier []string
	piles := pilesOf(parse(position).(puzzle.Coins))
	plain := unmarked(piles)
	for i := range piles {
		left := map[byte]string{'2': "1", 'S': "T"}[piles[i]]
		for _, passed := range [...]string{"11", "2"} {
			if j := i - len(passed); left != "" && strings.HasSuffix(plain[:i], passed) {
				earlier = append(earlier, spell(piles[:j]+"1"+piles[j:i]+left+piles[i+1:]))
			}
			if j := i + 1 + len(passed); left != "" && strings.HasPrefix(plain[i+1:], passed) {
				earlier = append(earlier, spell(piles[:i]+left+piles[i+1:j]+"1"+piles[j:]))
			}
		}
	}
	return earlier
}

// A stack at an end changes nothing, and two side by side cut a row in two.
// Only the shortest puzzles may have those, as they are otherwise too few.
func coinStyle(p puzzle.Position, g teach.Grade) string {
	c := p.(puzzle.Coins)
	plain := unmarked(pilesOf(c))
	switch {
	case strings.Contains("2"+plain+"2", "22") && (g.Par > 3 || c.Count() > 14):
		return ""
	case len(c.Targets()) > 0:
		return "marked"
	case strings.Contains(plain, "2"):
		return "plain"
	}
	return "" // a classic start
}

func coinCore(p puzzle.Position) string {
	c, ok := p.(puzzle.Coins)
	if !ok {
		return ""
	}
	return min(pilesOf(c), pilesOf(c.Mirror().(puzzle.Coins)))
}
