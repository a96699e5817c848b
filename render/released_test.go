package render

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

// The digests in this file are of the first release's output, which callers
// may rely on byte for byte. To see what changed, run the same test there and
// compare what the two write.

func checkDigest(t *testing.T, name string, h hash.Hash, want string) {
	t.Helper()
	if got := fmt.Sprintf("%.8x", h.Sum(nil)); got != want {
		t.Errorf("%s has changed: its digest is %s, and was %s", name, got, want)
	}
}

// oddities returns seeded positions of every size, with walls, rules and targets.
func oddities(t *testing.T) []puzzle.Position {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(letters string, n int) []byte {
		picked := make([]byte, n)
		for i := range picked {
			picked[i] = letters[random.IntN(len(letters))]
		}
		return picked
	}
	var all []puzzle.Position
	for i := range 150 {
		rows, cols := 1+random.IntN(1+i/6), 1+random.IntN(1+i/6)
		cells, lines := some([]string{"xo", "xxoo#"}[i%2], rows*cols), make([]string, rows)
		cells[random.IntN(len(cells))] = '_'
		for row := range lines {
			lines[row] = string(cells[row*cols:][:cols])
		}
		rules := []string{"standard", "classic", "free"}[i%3]
		if len(cells) > 25 && rules == "free" {
			rules = "standard"
		}
		all = append(all, parse(t, "grid:"+rules+":"+strings.Join(lines, "/")))

		places := "1" + string(some("011112", random.IntN(1+i)))
		text := []string{"coins:row:", "coins:ring:"}[i%2] + places
		if coins := strings.Count(places, "1") + 2*strings.Count(places, "2"); coins%2 == 0 {
			separator := ":"
			for _, place := range random.Perm(len(places))[:coins/2] {
				text, separator = text+separator+strconv.Itoa(place+1), ","
			}
		}
		all = append(all, parse(t, text))
	}
	return all
}

func TestTextIsAsReleased(t *testing.T) {
	positions := append(games(t), oddities(t)...)
	for _, tc := range []struct {
		name, want string
		show       func(puzzle.Position) string
	}{
		{"Board", "2211794a68b5acb5", Board},
		{"Words", "ec09ed7bf3ebf188", Words},
		{"Title", "5eef68eec8ae9b26", Title},
		{"Goal", "edb9fd7b8f73e7ae", Goal},
		{"Rule", "f7aa1e8c03a7f3d4", Rule},
		{"Finish", "4579b81864041ed9", func(p puzzle.Position) string { return fmt.Sprintln(Finish(p)) }},
		{"Keys", "61e915c285f4ef2e", func(p puzzle.Position) string { return fmt.Sprintf("%#v %#v", Keys(p, ""), Keys(p, "4")) }},
		{"Lettered", "20a02ad2b9fd7765", func(p puzzle.Position) string {
			g, ok := p.(puzzle.Grid)
			if !ok {
				return ""
			}
			return Lettered(g, map[puzzle.Cell]byte{{}: 'A', {Row: 1, Col: 2}: 'B', {Row: -1, Col: 30}: 'C'})
		}},
	} {
		h := sha256.New()
		for _, p := range positions {
			fmt.Fprintln(h, tc.show(p))
		}
		checkDigest(t, tc.name, h, tc.want)
	}
}

func TestGIFIsAsReleased(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors round the edges of shapes differently")
	}
	h := sha256.New()
	for _, tc := range [][2]string{
		{"fore-and-aft", "d3 b3"}, {"x_o", "a1 c1 b1"}, {"2110111111", "6-9"}, {"twelve-pennies", "11-2"},
		{strings.Repeat("1", 41), ""}, {"grid:free:xx_oo", strings.Repeat("b1 c1 ", 501)},
	} {
		start := parse(t, tc[0])
		moves, _, err := puzzle.ReadLine(start, tc[1])
		if err != nil {
			t.Fatal(err)
		}
		file, err := GIF(start, moves)
		fmt.Fprintln(h, string(file), err)
	}
	checkDigest(t, "GIF", h, "8da8024925ef2423")
}
