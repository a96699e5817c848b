package main

import (
	"bytes"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

func parse(t *testing.T, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// plainGrade plays forwards by the product's own rules.
func plainGrade(p puzzle.Position, seen map[puzzle.Position]grade) grade {
	g, ok := seen[p]
	if ok {
		return g
	}
	if p.Won() {
		g.chance = certain
	}
	for _, m := range slices.DeleteFunc(p.Moves(), func(m puzzle.Move) bool { return senseless(p, m) }) {
		next, _ := p.Play(m)
		g.choices++
		if after := plainGrade(next, seen); after.chance > 0 {
			if g.par == 0 || after.par < g.par {
				g.par = after.par + 1
			}
			g.longest = max(g.longest, after.longest+1)
			g.chance += after.chance
		}
	}
	g.chance /= uint64(max(g.choices, 1))
	seen[p] = g
	return g
}

func senseless(p puzzle.Position, m puzzle.Move) bool {
	c, ok := p.(puzzle.Coins)
	from, to, _ := m.Places()
	return ok && c.Targets() != nil && (slices.Contains(c.Targets(), from) || !slices.Contains(c.Targets(), to))
}

func TestGridCensusAgreesWithPlainSearch(t *testing.T) {
	for s, maxPar := range map[shape]int{{3, 3}: maxPar, {3, 5}: maxPar, {5, 3}: maxPar, {5, 5}: 7} {
		seen, counted := map[puzzle.Position]grade{}, 0
		for l, got := range s.census(maxPar) {
			g := gridPuzzle{s, l}
			p := parse(t, g.String())
			if want := plainGrade(p, seen); got != want || g.mirror().String() != p.Mirror().String() {
				t.Fatalf("%v: graded %+v, want %+v; mirrored as %v", p, got, want, g.mirror())
			}
			counted++
		}
		// Played backwards, the ways to the goal are the ways from the start.
		if s == (shape{3, 3}) && counted != 311 {
			t.Errorf("%d winnable 3×3 positions, want 311", counted)
		}
	}
}

func TestCoinCensusAgreesWithPlainSearch(t *testing.T) {
	endings := map[int]int{}
	for c, got := range coinCensus() {
		if c.stacks == 0 {
			endings[c.places()]++
		}
		if c.places() > 14 {
			continue
		}
		p := parse(t, c.String())
		if want := plainGrade(p, map[puzzle.Position]grade{}); got != want || c.mirror().String() != p.Mirror().String() {
			t.Fatalf("%v: graded %+v, want %+v; mirrored as %v", p, got, want, c.mirror())
		}
	}
	for coins, want := range map[int]int{8: 7, 10: 14, 12: 45, 14: 104, 16: 292, 18: 758} {
		if endings[coins] != want {
			t.Errorf("%d coins can end in %d ways, want %d", coins, endings[coins], want)
		}
	}
}

func TestAPoolThatCannotBeFilledFails(t *testing.T) {
	p := &pool{use: "race", level: "easy", size: 400, par: span{8, 12}, odds: span{5, 50}}
	for l, g := range (shape{3, 3}).census(maxPar) {
		offer([]*pool{p}, gridPuzzle{shape{3, 3}, l}, g)
	}
	if _, err := p.draw(map[string]bool{}); err == nil || !strings.Contains(err.Error(), "of 400") {
		t.Errorf("got %v", err)
	}
}

func TestTheTableIsWhatTheSeedGives(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); testing.Short() || ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the 5×5 census is too slow for -short and -race")
	}
	want, err := os.ReadFile("../puzzles.tsv")
	if err != nil {
		t.Fatal(err)
	}
	got, err := generate(io.Discard)
	if err != nil || !bytes.Equal(got, bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n"))) {
		t.Errorf("puzzles.tsv is out of date (%v); run go generate ./internal/generator", err)
	}
}
