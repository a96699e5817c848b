package control

import "leapfrog/solver"

// ConfirmHint accepts the price of a hint.
type ConfirmHint struct{ Round string }

func (c *ConfirmHint) wire(w *wire) { w.verb("hint-yes", &c.Round) }

// AskMine asks to see the answer alone.
type AskMine struct {
	Round  string
	Method solver.Method
}

func (c *AskMine) wire(w *wire) {
	w.verb("mine", &c.Round)
	text(w, &c.Method)
}

// ConfirmMine accepts the price of the answer.
type ConfirmMine struct {
	Round  string
	Method solver.Method
}

func (c *ConfirmMine) wire(w *wire) {
	w.verb("mine-yes", &c.Round)
	text(w, &c.Method)
}

// Reveal ends a round, and shows its answer to all.
type Reveal struct {
	Round  string
	Method solver.Method
}

func (c *Reveal) wire(w *wire) {
	w.verb("reveal", &c.Round)
	text(w, &c.Method)
}

// Answer shows the answer to an ended round.
type Answer struct{ Round string }

func (c *Answer) wire(w *wire) { w.verb("answer", &c.Round) }

// Review goes over the presser's game in a round.
type Review struct{ Round string }

func (c *Review) wire(w *wire) { w.verb("review", &c.Round) }

// Watch opens a stored line in the viewer.
type Watch struct{ Line string }

func (c *Watch) wire(w *wire) { w.verb("watch", &c.Line) }

// WatchFrom opens it after some moves.
type WatchFrom struct {
	Line  string
	Moves int
}

func (c *WatchFrom) wire(w *wire) {
	w.verb("watch-from", &c.Line)
	w.count(&c.Moves)
}

// Step shows a stored line after some moves. Key keeps ids apart.
type Step struct {
	Line  string
	Moves int
	Key   int
}

func (c *Step) wire(w *wire) {
	w.verb("step", &c.Line)
	w.count(&c.Moves)
	w.count(&c.Key)
}

// Compare shows a finisher's line beside the presser's. Key 0 opens a new viewer.
type Compare struct {
	Round  string
	Player string
	Moves  int
	Key    int
}

func (c *Compare) wire(w *wire) {
	w.verb("compare", &c.Round, &c.Player)
	w.count(&c.Moves)
	w.count(&c.Key)
}

// Practise opens a practice board after some moves of a stored line.
type Practise struct {
	Line  string
	Moves int
}

func (c *Practise) wire(w *wire) {
	w.verb("practise", &c.Line)
	w.count(&c.Moves)
}

// Lessons lists the lessons.
type Lessons struct{}

func (*Lessons) wire(w *wire) { w.verb("lessons") }

// Resume goes on with the lessons.
type Resume struct{}

func (*Resume) wire(w *wire) { w.verb("resume") }

// Learn opens one lesson.
type Learn struct{ Lesson string }

func (c *Learn) wire(w *wire) { w.verb("learn", &c.Lesson) }

// Train opens the presser's training.
type Train struct{ Kind string }

func (c *Train) wire(w *wire) { w.verb("train", &c.Kind) }

// Next leaves a training puzzle for the next, as a loss if it is unsolved.
type Next struct{ Round string }

func (c *Next) wire(w *wire) { w.verb("next", &c.Round) }

// Help shows a page of the help.
type Help struct{ Page string }

func (c *Help) wire(w *wire) { w.verb("help", &c.Page) }
