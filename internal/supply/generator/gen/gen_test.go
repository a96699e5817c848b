package main

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/supply/generator/supply"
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
	for c, got := range coinCensus(rowRange{minSingles: 4, maxCoins: 18}) {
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

func TestLog2(t *testing.T) {
	for _, n := range []uint64{1, 2, 3, 1000, 123_456_789, certain - 1, certain} {
		if got, want := float64(log2(n))/(1<<logBits), math.Log2(float64(n)); math.Abs(got-want) > 1.0/(1<<logBits) {
			t.Errorf("log2(%d) is %v, want %v", n, got, want)
		}
	}
}

// Plain search is too slow for long pars, which the solver proves instead.
func TestRatingsAgreeWithPlainSearch(t *testing.T) {
	for _, st := range []*stock{gridStock(), coinStock()} {
		file, err := os.ReadFile("../" + st.kind + ".bin")
		if err != nil {
			t.Fatal(err)
		}
		table, random := supply.Table(file), rand.New(rand.NewPCG(seed, 0))
		for checked := 0; checked < 40; {
			got, err := table.At(random.IntN(table.Len()))
			if err != nil {
				t.Fatal(err)
			}
			if got.Par > 10 {
				continue
			}
			g := plainGrade(got.Start, map[puzzle.Position]grade{})
			if want := (supply.Record{Start: got.Start, Rating: st.scale.rate(g), Par: int(g.par), Level: st.level(g)}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			checked++
		}
	}
}

func TestAPoolThatCannotBeFilledFails(t *testing.T) {
	p := &pool{use: "race", level: "easy", size: 400, par: span{8, 12}, odds: span{5, 50}}
	for l, g := range (shape{3, 3}).census(maxPar) {
		offer([]*pool{p}, gridPuzzle{shape{3, 3}, l}, g)
	}
	if _, err := p.draw(map[uint32]bool{}); err == nil || !strings.Contains(err.Error(), "of 400") {
		t.Errorf("got %v", err)
	}
}

func TestTheTablesAreWhatTheSeedGives(t *testing.T) {
	if testing.Short() {
		t.Skip("the 5×5 census is too slow for -short")
	}
	files, err := generate(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for name, got := range files {
		want, err := os.ReadFile("../" + name)
		if strings.HasSuffix(name, ".tsv") {
			want = bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n"))
		}
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v); run go generate ./internal/supply/generator", name, err)
		}
	}
}
