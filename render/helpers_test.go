package render

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func square(t testing.TB, size int) puzzle.Grid {
	t.Helper()
	g, err := puzzle.NewGrid(size, size, puzzle.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// games returns the positions of one game of every puzzle that chat can pose.
func games(t testing.TB) []puzzle.Position {
	var starts, all []puzzle.Position
	for size := 3; size <= 11; size += 2 {
		starts = append(starts, square(t, size))
	}
	for _, named := range puzzle.Shelf() {
		starts = append(starts, named.Start)
	}
	for n := 8; n <= 20; n++ {
		targets := "1,2,3,4,17,18,19,20"
		if n < 20 {
			targets = "1,2,3,4,5,6,7,8"
		}
		for _, shape := range []string{"coins:row:", "coins:ring:"} {
			stacks := max(16-n, 0)
			crowded := strings.Repeat("2", stacks) + strings.Repeat("1", 16-2*stacks) + strings.Repeat("0", max(n-16, 0))
			starts = append(starts, testkit.Position(t, shape+strings.Repeat("1", n)), testkit.Position(t, shape+crowded+":"+targets))
		}
	}
	for _, p := range append(starts, testkit.Position(t, "grid:free:xxx/x_o/ooo")) {
		all = append(all, p)
		for i := 0; i < 30 && len(p.Moves()) > 0; i++ {
			p, _ = p.Play(p.Moves()[i*7%len(p.Moves())])
			all = append(all, p)
		}
	}
	return all
}

// played returns the position after a line, marked with its last move.
func played(t testing.TB, position, typed string, pointed ...string) (puzzle.Position, Marks) {
	t.Helper()
	p, moves := line(t, position, typed)
	m := Marks{Pointed: pointed}
	for _, move := range moves {
		m.From, m.Moved = p, move
		p, _ = p.Play(move)
	}
	return p, m
}

// spots names every cell or place of p.
func spots(p puzzle.Position) []string {
	var names []string
	switch p := p.(type) {
	case puzzle.Grid:
		for c, m := range (gridView{Grid: p}).cells {
			if m != puzzle.Wall {
				names = append(names, c.String())
			}
		}
	case puzzle.Coins:
		for place := 1; place <= p.Places(); place++ {
			names = append(names, strconv.Itoa(place))
		}
	}
	return names
}

// chequers is the 11×11 grid that takes the most words to describe.
func chequers(t testing.TB) puzzle.Position {
	cells := "_" + strings.Repeat("xo", 60)
	var rows []string
	for row := range 11 {
		rows = append(rows, cells[11*row:][:11])
	}
	return testkit.Position(t, strings.Join(rows, "/"))
}

// speaking returns a voice that has only the given entries of [draw].
func speaking(entries string) *words.Voice {
	return words.Open(fstest.MapFS{
		"catalogue/en.toml": {Data: []byte("[list]\ncomma = ', '")},
		"catalogue/de.toml": {Data: []byte("[draw]\n" + entries)},
	}).Voice("de")
}
