package control

import "leapfrog/puzzle"

// A Board pins a button to one player's board, as it was when it was drawn.
type Board struct {
	Round    string
	Owner    string
	Revision int
}

func (b *Board) pin(w *wire, verb string) {
	w.verb(verb, &b.Round, &b.Owner)
	w.count(&b.Revision)
}

// Move plays a move.
type Move struct {
	Board
	Move puzzle.Move
}

func (c *Move) wire(w *wire) {
	c.pin(w, "move")
	text(w, &c.Move)
}

// PlayHint plays the move that a hint gave.
type PlayHint struct {
	Board
	Move puzzle.Move
}

func (c *PlayHint) wire(w *wire) {
	c.pin(w, "play-hint")
	text(w, &c.Move)
}

// Hold is the first tap of a move that takes two.
type Hold struct {
	Board
	Piece string
}

func (c *Hold) wire(w *wire) {
	c.pin(w, "hold")
	text(w, &c.Piece)
}

// Undo takes back a move.
type Undo struct{ Board }

func (c *Undo) wire(w *wire) { c.pin(w, "undo") }

// Rewind takes back several moves.
type Rewind struct {
	Board
	Count int
}

func (c *Rewind) wire(w *wire) {
	c.pin(w, "rewind")
	w.count(&c.Count)
}

// Restart takes back every move.
type Restart struct{ Board }

func (c *Restart) wire(w *wire) { c.pin(w, "restart") }

// Restore takes back a restart or a rewind.
type Restore struct{ Board }

func (c *Restore) wire(w *wire) { c.pin(w, "restore") }

// Done says that a racer has finished trying.
type Done struct{ Board }

func (c *Done) wire(w *wire) { c.pin(w, "done") }

// Hint asks for a hint.
type Hint struct{ Board }

func (c *Hint) wire(w *wire) { c.pin(w, "hint") }

// KeepHints turns hints on every move on or off.
type KeepHints struct {
	Board
	On bool
}

func (c *KeepHints) wire(w *wire) {
	c.pin(w, "hints")
	w.onOff(&c.On)
}

// ShowJam steps through the best try from a lost board.
type ShowJam struct{ Board }

func (c *ShowJam) wire(w *wire) { c.pin(w, "jam") }

// Off is on a disabled button. Its number keeps ids apart.
type Off struct{ Number int }

func (c *Off) wire(w *wire) {
	w.verb("off")
	w.count(&c.Number)
}
