package puzzle_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const (
	small    = "xxx/x_o/ooo"
	medium   = "xxxxx/xxxxx/xx_oo/ooooo/ooooo"
	tenCoins = "1111111111"
)

func play(t testing.TB, p puzzle.Position, m puzzle.Move) puzzle.Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("%v: Play(%s): %v", p, m, err)
	}
	return next
}

// wantError fails unless err says what it should, from the catalogue.
func wantError(t testing.TB, what string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60q: got error %v, want one with %q", what, err, want)
	}
	if _, ok := errors.AsType[*words.Error](err); !ok {
		t.Errorf("%.60q: %v cannot be translated", what, err)
	}
}

// readTable returns the rows of a file in testdata, without its heading.
func readTable(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	if len(rows) < 2 {
		t.Fatalf("%s has no rows", name)
	}
	return rows[1:]
}
