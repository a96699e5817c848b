package explain

import (
	"fmt"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// Stages lays out the line that r found from start. A plain line is one
// section that holds only its moves. The rotation method gets an introduction,
// which says so if it breaks start's rules, and then a section for each ring.
// Without a line there are no sections.
func Stages(start puzzle.Position, r solver.Result) []Section {
	if len(r.Moves) == 0 {
		return nil
	}
	g, ok := From(start, r).(puzzle.Grid)
	if !ok || len(r.Stages) == 0 {
		return []Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}
	}

	intro := Section{Lines: []string{
		"Turn the board half a circle, ring by ring. One lettered marker waits in the centre while the others chase each other round into the gap.",
	}}
	if note := Note(start, r); note != "" {
		intro.Lines = append(intro.Lines, note)
	}
	sections := []Section{intro}
	played := 0
	for i, stage := range r.Stages {
		letters := letter(stage.Ring)
		before := render.Lettered(g, letters)
		var err error
		if g, err = follow(g, stage.Moves, letters); err != nil {
			return Stages(start, solver.Result{Moves: r.Moves})
		}
		sections = append(sections, Section{
			Title: fmt.Sprintf("Stage %d: a ring of %d, moves %d to %d", i+1, len(stage.Ring), played+1, played+len(stage.Moves)),
			Board: beside(before, render.Lettered(g, letters)),
			Lines: []string{puzzle.FormatLine(stage.Moves)},
		})
		played += len(stage.Moves)
	}
	return sections
}

// letter names the markers of a ring A, B, C and so on.
func letter(ring []puzzle.Cell) map[puzzle.Cell]byte {
	letters := make(map[puzzle.Cell]byte, len(ring))
	for i, c := range ring {
		letters[c] = byte('A' + i)
	}
	return letters
}

// follow plays moves, and carries each letter along with its marker.
func follow(g puzzle.Grid, moves []puzzle.Move, letters map[puzzle.Cell]byte) (puzzle.Grid, error) {
	for _, m := range moves {
		next, err := g.Play(m)
		if err != nil {
			return g, err
		}
		from, _ := m.Cell()
		if letter, ok := letters[from]; ok {
			delete(letters, from)
			letters[g.Gap()] = letter
		}
		g = next.(puzzle.Grid)
	}
	return g, nil
}

// beside joins two drawings of one board with an arrow. They lose the compass,
// and the second its row numbers, so that two 5×5 boards fit a phone.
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
