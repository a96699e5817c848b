package draw

import (
	"strings"
	"testing"

	"leapfrog/puzzle"
)

func parse(t testing.TB, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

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
			starts = append(starts, parse(t, shape+strings.Repeat("1", n)), parse(t, shape+crowded+":"+targets))
		}
	}
	for _, p := range append(starts, parse(t, "grid:free:xxx/x_o/ooo")) {
		all = append(all, p)
		for i := 0; i < 30 && len(p.Moves()) > 0; i++ {
			p, _ = p.Play(p.Moves()[i*7%len(p.Moves())])
			all = append(all, p)
		}
	}
	return all
}
