package game

import (
	"errors"
	"slices"
	"time"
)

// Help is how much of the solver's knowledge a player has had.
type Help int

// The kinds of help, from least to most.
const (
	Unassisted Help = iota
	Assisted        // a hint: ranked behind the unassisted
	Unranked        // the answer
)

// A Finish is a win.
type Finish struct {
	Moves  int       `json:"moves"`
	Played int       `json:"played"` // every move up to the win, undone ones included
	Help   Help      `json:"help,omitempty"`
	At     time.Time `json:"at"`
	// Took is the time since the player joined, or 0 if that was not recorded.
	Took time.Duration `json:"took,omitempty"`
	// Pasted counts the moves played that were typed several at a time.
	Pasted int `json:"pasted,omitempty"`
}

// A Standing is the summary of a seat that ranking needs.
type Standing struct {
	Player    string    `json:"player,omitempty"` // empty once erased
	Length    int       `json:"length"`           // of the line on the board
	Remaining int       `json:"remaining"`        // pieces not yet in place
	Won       bool      `json:"won,omitempty"`    // the board shows a win
	Help      Help      `json:"help,omitempty"`   // applies to finishes from now on
	Best      Finish    `json:"best,omitzero"`
	Points    int       `json:"points,omitempty"`
	Struck    bool      `json:"struck,omitempty"`
	Active    time.Time `json:"active"`         // the last join or change
	Crew      []string  `json:"crew,omitempty"` // who has played on a shared board
	Done      bool      `json:"done,omitempty"` // the player has no more to do here
	Barred    bool      `json:"barred,omitempty"`
}

func (s Standing) check() error {
	if min(s.Help, s.Best.Help) < Unassisted || max(s.Help, s.Best.Help) > Unranked {
		return errors.New("an unknown kind of help")
	}
	return nil
}

// Finished reports whether the player has won at least once.
func (s Standing) Finished() bool { return s.Best.Moves > 0 }

// Void reports whether a manager has taken the result out of the standings.
func (s Standing) Void() bool { return s.Struck || s.Barred }

// Users lists the people behind the standing.
func (s Standing) Users() []string {
	switch s.Player {
	case Everyone:
		return s.Crew
	case "":
		return nil
	}
	return []string{s.Player}
}

// A Verb is a way to change a board.
type Verb string

// The verbs.
const (
	Moved     Verb = "move"
	Undid     Verb = "undo"
	Restarted Verb = "restart"
	Restored  Verb = "restore"
)

// A Change is the last thing done to a board.
type Change struct {
	Verb  Verb      `json:"verb"`
	Count int       `json:"count"` // of moves
	By    string    `json:"by,omitempty"`
	At    time.Time `json:"at"`
}

// A Seat is one board of a round.
type Seat struct {
	Round string `json:"round"`
	Standing
	Line     Line   `json:"line,omitempty"`
	Revision int    `json:"revision"` // counts changes to Line
	Played   int    `json:"played"`
	Last     Change `json:"last,omitzero"`
	BestLine Line   `json:"bestLine,omitempty"`
	Before   Line   `json:"before,omitempty"`  // the line that a restart or a long undo just cut
	Promise  Line   `json:"promise,omitempty"` // the win, from the start, that a hint last gave
	// Tries holds the latest lines that were given up, where every win is equally
	// long: there they are all that a review can learn from.
	Tries []Line `json:"tries,omitempty"`
	// Shared says that the best finish has been posted.
	Shared bool `json:"shared,omitempty"`
	// PointsDay is the day that the seat's points go to, if it earns any.
	PointsDay Day `json:"counts,omitempty"`
	// Recent holds the ids of the latest typed actions. A tap needs no entry,
	// because its revision is stale the second time.
	Recent []string `json:"recent,omitempty"`

	Joined  time.Time    `json:"joined,omitzero"`
	Pasted  int          `json:"pasted,omitempty"`
	Hinting bool         `json:"hinting,omitempty"` // every board comes with a hint
	First   bool         `json:"first,omitempty"`   // one of the player's first few boards under its rules
	Rated   RatingChange `json:"rated,omitzero"`
}

const (
	maxRecent = 48
	maxTries  = 4
)

// Check implements [record.Value].
func (s *Seat) Check() error {
	if s.Round == "" || s.Player == "" {
		return errors.New("a seat needs a round and a player")
	}
	if s.Length != len(s.Line) || s.Best.Moves != len(s.BestLine) || s.Last.Verb == Moved && s.Length == 0 {
		return errors.New("the summary does not match the moves")
	}
	return s.check()
}

// Game returns the line worth looking back on: the best win, or else what is
// on the board.
func (s Seat) Game() Line {
	if s.Finished() {
		return s.BestLine
	}
	return s.Line
}

// giveUp notes the line on the board as a try, unless a longer try holds it.
func (s *Seat) giveUp() {
	holds := func(try Line) bool { return len(try) >= len(s.Line) && slices.Equal(try[:len(s.Line)], s.Line) }
	if !s.Finished() && !slices.ContainsFunc(s.Tries, holds) {
		s.Tries = append(s.Tries[max(0, len(s.Tries)-maxTries+1):], s.Line)
	}
}

func (s *Seat) remember(action string) {
	s.Recent = append(s.Recent, action)
	s.Recent = slices.Delete(s.Recent, 0, max(0, len(s.Recent)-maxRecent))
}
