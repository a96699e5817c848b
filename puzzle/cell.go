package puzzle

import "strconv"

// A Cell is a square of a [Grid], counted from 0 at the north-west corner.
type Cell struct{ Row, Col int }

// String returns the cell's name: its column as a letter, then its row from 1.
func (c Cell) String() string {
	return string(rune('a'+c.Col)) + strconv.Itoa(c.Row+1)
}

// Move returns the move of the marker on c into the gap.
func (c Cell) Move() Move { return Move(c.String()) }

// Cell returns the cell that a grid move starts from, and whether m is one.
func (m Move) Cell() (Cell, bool) {
	if len(m) < 2 || m[0] < 'a' || m[0] > 'z' {
		return Cell{}, false
	}
	row, ok := number(string(m[1:]))
	return Cell{Row: row - 1, Col: int(m[0] - 'a')}, ok
}

// number reads a canonical decimal: no sign, no leading zero.
func number(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	return n, err == nil && n >= 0 && strconv.Itoa(n) == s
}
