package puzzle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// forAll checks a property of random positions of every shape. A failure names
// its position, and the seed is fixed.
func forAll(t *testing.T, check func(r *rand.Rand, p puzzle.Position)) {
	t.Helper()
	r := rand.New(rand.NewPCG(1883, 1898))
	for i := 0; i < 400 && !t.Failed(); i++ {
		check(r, testkit.Position(t, randomGrid(r)))
		check(r, testkit.Position(t, randomCoins(r)))
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomGrid(r *rand.Rand) string {
	rows, cols := 1+r.IntN(7), 1+r.IntN(7)
	rules := pick(r, "standard", "classic", "free")
	if rules == "free" {
		rows, cols = min(rows, 5), min(cols, 5)
	}
	cells, markers := make([]byte, rows*cols), []byte(pick(r, "xo", "xxxooo#"))
	for i := range cells {
		cells[i] = pick(r, markers...)
	}
	cells[r.IntN(len(cells))] = '_'
	var lines []string
	for row := range slices.Chunk(cells, cols) {
		lines = append(lines, string(row))
	}
	return "grid:" + rules + ":" + strings.Join(lines, "/")
}

func randomCoins(r *rand.Rand) string {
	places, coins := "1", 1
	for range r.IntN(14) {
		n := pick(r, 0, 1, 1, 1, 1, 2)
		places, coins = places+fmt.Sprint(n), coins+n
	}
	text := "coins:" + pick(r, "row", "ring") + ":" + places + ":"
	if coins%2 == 0 && r.IntN(2) == 0 {
		for _, i := range r.Perm(len(places))[:coins/2] {
			text += fmt.Sprint(i+1, ",")
		}
	}
	return text
}

// conceivable lists every move that names p's cells or places, and some beyond.
func conceivable(p puzzle.Position) []puzzle.Move {
	var moves []puzzle.Move
	for a := range 16 {
		for b := range 16 {
			if p.FixedLength() {
				moves = append(moves, puzzle.CoinMove(a, b))
			} else {
				moves = append(moves, puzzle.Cell{Row: a, Col: b}.Move())
			}
		}
	}
	return moves
}

func TestPlayAcceptsExactlyTheListedMoves(t *testing.T) {
	forAll(t, func(_ *rand.Rand, p puzzle.Position) {
		before := p.String()
		accepted := slices.DeleteFunc(conceivable(p), func(m puzzle.Move) bool {
			_, err := p.Play(m)
			return err != nil
		})
		if !slices.Equal(accepted, p.Moves()) || p.String() != before {
			t.Errorf("%s: Play accepts %v and leaves %v, but Moves lists %v", before, accepted, p, p.Moves())
		}
	})
}

func TestPositionsReadBack(t *testing.T) {
	forAll(t, func(_ *rand.Rand, p puzzle.Position) {
		for _, text := range []string{p.String(), strings.ToUpper(p.String()), puzzle.Code(p)} {
			if got := testkit.Position(t, text); got != p {
				t.Errorf("%s reads as %v, want %v", text, got, p)
			}
		}
	})
}

func TestAMirrorImageIsTheSameGame(t *testing.T) {
	forAll(t, func(_ *rand.Rand, p puzzle.Position) {
		mirror := p.Mirror()
		if mirror.Mirror() != p || mirror.Won() != p.Won() || mirror.Remaining() != p.Remaining() || len(mirror.Moves()) != len(p.Moves()) {
			t.Errorf("%v and its mirror image %v differ", p, mirror)
		}
		for _, m := range p.Moves() {
			want := play(t, p, m).Mirror()
			if !slices.ContainsFunc(mirror.Moves(), func(m puzzle.Move) bool { return play(t, mirror, m) == want }) {
				t.Errorf("%v: %s has no mirror image", p, m)
			}
		}
	})
}

func TestAMoveKeepsThePiecesAndTheGoal(t *testing.T) {
	forAll(t, func(_ *rand.Rand, p puzzle.Position) {
		if p.Won() != (p.Remaining() == 0) {
			t.Errorf("%v: won %t with %d to go", p, p.Won(), p.Remaining())
		}
		for _, m := range p.Moves() {
			kept := false
			switch next := play(t, p, m).(type) {
			case puzzle.Grid:
				kept = next.Goal() == p.(puzzle.Grid).Goal() && next.Gap().Move() == m
			case puzzle.Coins:
				from, to, _ := m.Places()
				c := p.(puzzle.Coins)
				kept = next.Count() == c.Count() && next.At(from) == 0 && next.At(to) == 2 && slices.Equal(next.Targets(), c.Targets())
			}
			if !kept {
				t.Errorf("%v: %s gives %v", p, m, play(t, p, m))
			}
		}
	})
}

// spell writes a move in one of the ways that people do.
func spell(r *rand.Rand, p puzzle.Position, m puzzle.Move) string {
	if g, ok := p.(puzzle.Grid); ok {
		return pick(r, string(m), string(m)+pick(r, "", "-", "—", ">", "->", "→", " to ")+g.Gap().String())
	}
	return strings.Replace(string(m), "-", pick(r, "-", "–", " ", ">", " to ", " on "), 1)
}

func TestAnySpellingOfAGameReadsTheSame(t *testing.T) {
	forAll(t, func(r *rand.Rand, start puzzle.Position) {
		var want []puzzle.Move
		p, typed, numbered := start, "", pick(r, false, true)
		for len(want) < 20 && len(p.Moves()) > 0 {
			m := pick(r, p.Moves()...)
			if want = append(want, m); numbered {
				typed += fmt.Sprint(len(want), ". ")
			}
			typed += spell(r, p, m) + pick(r, " ", ", ", ",", "; ", "\n", "\r\n", "\u00a0")
			p = play(t, p, m)
		}
		wrap := pick(r, "", "`", "```", "||")
		for _, text := range []string{puzzle.FormatLine(want), wrap + pick(r, typed, strings.ToUpper(typed)) + wrap} {
			if got, end, err := puzzle.ReadLine(start, text); err != nil || !slices.Equal(got, want) || end != p {
				t.Errorf("%v: %q reads as %v, %v; want %v", start, text, got, err, want)
			}
		}
	})
}
