package method

import (
	"strings"

	"leapfrog/puzzle"
)

// A Stage is one ring's turn in the rotation method.
type Stage struct {
	Ring  []puzzle.Cell
	Moves []puzzle.Move
}

// Rotation turns the 5×5 start half a circle, ring by ring. The line moves
// markers backwards, so it needs free rules.
//
// Three of the rings touch the centre, where their first marker waits. The
// fourth is out of its reach, so the third leaves its marker waiting and lends
// the fourth the cell that the marker will come back to.
func Rotation() []Stage {
	centre := puzzle.Cell{Row: 2, Col: 2}
	first, _ := turn("a3 a1 c1 e1 e3 e5 c5 a5", centre)
	second, _ := turn("c2 e2 e4 c4 a4 a2", centre)
	third, lent := turn("b3 b1 d1 d3 d5 b5", centre)
	fourth, _ := turn("d2 b2 b4 d4", lent)
	first.Moves = append(first.Moves, centre.Move())
	second.Moves = append(second.Moves, centre.Move())
	fourth.Moves = append(fourth.Moves, lent.Move(), centre.Move())
	return []Stage{first, second, third, fourth}
}

// turn moves a ring's first marker out to wait, and has the others chase the
// gap until each has gone half way round and the waiting one can come back.
// It returns the cell left open for that marker.
func turn(cells string, wait puzzle.Cell) (s Stage, gap puzzle.Cell) {
	for name := range strings.FieldsSeq(cells) {
		cell, _ := puzzle.Move(name).Cell()
		s.Ring = append(s.Ring, cell)
	}
	n := len(s.Ring)
	for i := 0; i <= (n-1)*n/2 || gap.Row != wait.Row && gap.Col != wait.Col; i++ {
		gap = s.Ring[i%n]
		s.Moves = append(s.Moves, gap.Move())
	}
	return s, gap
}
