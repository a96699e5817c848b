package teach

import (
	"fmt"
	"maps"
	"strings"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

const (
	// lettering names the markers of the 5×5 start as the method's author did,
	// row by row: once through the alphabet, and clockwise but for the last ring.
	lettering = "AOBPC" + "IUJVK" + "HT_QD" + "NWMXL" + "GSFRE"
	side      = 5
)

// A ring is the markers from one letter to another.
type ring struct{ first, last byte }

func (r ring) has(letter byte) bool { return r.first <= letter && letter <= r.last }

// letters says which marker stands on each cell.
type letters map[puzzle.Cell]byte

func startLetters() letters {
	l := letters{}
	for i := range len(lettering) {
		if lettering[i] != byte(puzzle.Gap) {
			l[puzzle.Cell{Row: i / side, Col: i % side}] = lettering[i]
		}
	}
	return l
}

// A turning is the board in the course of the rotation method.
type turning struct {
	grid    puzzle.Grid
	letters letters
}

// play carries a marker's letter along with it. The move must be legal.
func (t *turning) play(m puzzle.Move) {
	from := cellOf(m)
	t.letters[t.grid.Gap()] = t.letters[from]
	delete(t.letters, from)
	t.grid = after(t.grid, m).(puzzle.Grid)
}

// draw letters only a ring and one more marker, so that they stand out.
func (t *turning) draw(r ring, also byte) string {
	shown := maps.Clone(t.letters)
	maps.DeleteFunc(shown, func(_ puzzle.Cell, letter byte) bool { return !r.has(letter) && letter != also })
	return render.Lettered(t.grid, shown)
}

// rotationPlan recognises a win from the 5×5 start that turns the four rings in
// order. The last cannot reach the centre, so the ring before it leaves its
// marker waiting there, and lends the cell that this marker will come back to.
func rotationPlan(start puzzle.Grid, line []puzzle.Move) (plan, bool) {
	free, err := start.WithRules(puzzle.Free)
	if err != nil || start.Rows() != side || start.Cols() != side || !wins(free, line) {
		return plan{}, false
	}
	t := turning{free, startLetters()}
	p := plan{
		idea:  []words.Phrase{words.New("explain.rotationIdea"), words.New("explain.rotationLetters")},
		board: render.Lettered(free, t.letters),
	}
	if start != free {
		p.idea = append(p.idea, words.New("explain.needsFreeRules"))
	}

	centre, played := start.Gap(), 0
	for _, r := range [...]ring{{'A', 'H'}, {'I', 'N'}, {'O', 'T'}, {'U', 'X'}} {
		if played == len(line) || !r.has(t.letters[cellOf(line[played])]) {
			return plan{}, false
		}
		waiter, lender, seat := t.letters[cellOf(line[played])], t.letters[centre], t.grid.Gap()
		before := t.draw(r, lender)
		for ; played < len(line); played++ {
			if mover := t.letters[cellOf(line[played])]; !r.has(mover) && mover != lender {
				break
			}
			t.play(line[played])
		}
		note := words.ID("explain.ringWaits")
		switch {
		case seat != centre:
			note = "explain.ringBorrows"
		case t.grid.Gap() != centre:
			note = "explain.ringLends"
		}
		p.stages = append(p.stages, stage{
			name:  words.New("explain.stageRing", letter("First", r.first), letter("Last", r.last)),
			end:   played,
			board: beside(before, t.draw(r, lender)),
			note:  words.New(note, letter("Marker", waiter), letter("Other", lender), words.Text("Cell", seat.String())),
		})
	}
	return p, played == len(line)
}

func letter(name string, marker byte) words.Arg { return words.Text(name, string(marker)) }

// beside joins two drawings of one board with an arrow. The second loses its
// row numbers, so that two 5×5 boards fit a phone.
func beside(before, after string) string {
	left, right := strings.Split(before, "\n"), strings.Split(after, "\n")
	bottom := left[len(left)-1]
	margin, width := strings.Index(bottom, "+"), len(bottom)
	for i := range left {
		arrow := "    "
		if i == len(left)/2 {
			arrow = " -> "
		}
		left[i] = fmt.Sprintf("%-*.*s%s%s", width, width, left[i], arrow, right[i][margin:min(width, len(right[i]))])
	}
	return strings.Join(left, "\n")
}
