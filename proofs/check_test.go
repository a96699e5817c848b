package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

func load(t *testing.T, name string) certificate {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := read(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEachStoredBoundHasItsCertificate(t *testing.T) {
	for size := 7; size <= 13; size += 2 {
		for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
			name := fmt.Sprintf("%s-%d.txt", rules, size)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				start, _ := puzzle.NewGrid(size, size, rules)
				c := load(t, name)
				if known, _ := solver.Known(start); known.AtLeast != c.moves || c.size != size || c.classic != (rules == puzzle.Classic) {
					t.Errorf("it claims %d moves, and the stored bound is %d", c.moves, known.AtLeast)
				}
				if quick := size <= 9 || size == 11 && c.classic; quick && !c.proves() {
					t.Error("it proves nothing")
				}
			})
		}
	}
}

func TestAClaimOneMoveTooHighIsRejected(t *testing.T) {
	for _, name := range []string{"standard-7.txt", "classic-7.txt"} {
		c := load(t, name)
		if c.moves++; c.proves() {
			t.Errorf("%s proves %d", name, c.moves)
		}
	}
}

// Any prices give a true bound, so no change to them may prove too much. The
// shortest wins of these boards are known by exhaustive search.
func TestNoPricesProveAFalsehood(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range slices.Repeat([]certificate{{3, 11, false, nil}, {3, 12, true, nil}, {5, 45, false, nil}, {5, 47, true, nil}}, 5) {
		for cut := range c.size/2 + 1 {
			c.prices = append(c.prices, nil)
			for range 6 * cut * c.size {
				c.prices[cut] = append(c.prices[cut], random.Int32N(2*unit)-unit)
			}
		}
		right := c.proves()
		if c.moves++; !right || c.proves() {
			t.Errorf("%+v is wrong by one or more", c)
		}
	}
}

func TestADamagedCertificateIsRejected(t *testing.T) {
	whole, err := os.ReadFile("classic-7.txt")
	if err != nil {
		t.Fatal(err)
	}
	text := string(whole)
	for name, damaged := range map[string]string{
		"cut short":      text[:len(text)/2],
		"too long":       text + "1",
		"a huge price":   strings.Replace(text, "\n", "\n99999999999", 1),
		"another size":   "9" + text[1:],
		"no such rules":  strings.Replace(text, "classic", "free", 1),
		"a higher claim": strings.Replace(text, "117", "118", 1),
	} {
		if c, err := read(damaged); err == nil && c.proves() {
			t.Errorf("%s: it was accepted", name)
		}
	}
}
