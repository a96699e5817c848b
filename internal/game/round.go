package game

import (
	"errors"
	"slices"
	"strings"
	"time"

	"leapfrog/puzzle"
)

const (
	// Countdown is how long a fresh race waits for players to join.
	Countdown = 20 * time.Second
	// Quiet is how long a round must be idle before anyone may end it.
	Quiet = 15 * time.Minute
	// Keep is how long an idle round stays open, and how long a server's
	// records are kept with neither the bot in it nor anyone playing.
	Keep = 30 * 24 * time.Hour
	// MaxLine is the most moves that a board holds.
	MaxLine = 1000
)

// Mode says who moves.
type Mode string

// The modes.
const (
	Race     Mode = "race"     // each player has a private board
	Together Mode = "together" // one public board
)

// A Position is stored in its full text form.
type Position struct{ puzzle.Position }

// MarshalText implements [encoding.TextMarshaler].
func (p Position) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Position) UnmarshalText(text []byte) (err error) {
	p.Position, err = puzzle.Parse(string(text))
	return err
}

// A Line is moves in order, stored as they are typed.
type Line []puzzle.Move

// MarshalText implements [encoding.TextMarshaler].
func (l Line) MarshalText() ([]byte, error) { return []byte(puzzle.FormatLine(l)), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Line) UnmarshalText(text []byte) error {
	*l = slices.Grow(Line(nil), len(text)/len("a1 "))
	for m := range strings.FieldsSeq(string(text)) {
		*l = append(*l, puzzle.Move(m))
	}
	return nil
}

// A Puzzle is a start and what is known about it.
type Puzzle struct {
	Start  Position `json:"start"`
	Origin Origin   `json:"origin"`
	Level  string   `json:"level,omitempty"`
	Par    int      `json:"par,omitempty"`    // 0 if no win is known
	Proven bool     `json:"proven,omitempty"` // no win is shorter than par
	Direct int      `json:"direct,omitempty"` // the books' figure, if they have one
	Answer Line     `json:"answer,omitempty"` // a win in par, if one was at hand

	Topic  string `json:"topic,omitempty"`  // a lesson's key, or the kind of a training puzzle
	Within int    `json:"within,omitempty"` // the most moves that a lesson allows, if it sets a limit
	Rating int    `json:"rating,omitempty"` // a training puzzle's
	Number uint32 `json:"number,omitempty"` // a training puzzle's id in the supply
}

// Format returns the rules of a round on the puzzle.
func (p Puzzle) Format() Format { return p.Origin.Format() }

// Cause says why a round ended.
type Cause string

// The causes.
const (
	Stopped  Cause = "stopped"
	Revealed Cause = "revealed"
	Replaced Cause = "replaced"
	TimeUp   Cause = "time"
	Idle     Cause = "idle"
	AllDone  Cause = "done"
)

// An Ending says how a round ended.
type Ending struct {
	At     time.Time `json:"at"`
	Cause  Cause     `json:"cause"`
	Action string    `json:"action,omitempty"` // the caller's id, to know a redelivery
	Outage bool      `json:"outage,omitempty"` // the bot was offline for some of the time that ran out
}

// A Round is one puzzle at one table.
type Round struct {
	ID    string `json:"id"`
	Table string `json:"table"`
	Puzzle
	Mode     Mode      `json:"mode"`
	Starter  string    `json:"starter,omitempty"`
	Started  time.Time `json:"started"`
	Opens    time.Time `json:"opens"` // later than Started after a countdown
	Deadline time.Time `json:"deadline,omitzero"`
	Ended    Ending    `json:"ended,omitzero"`

	Day Day `json:"day,omitempty"` // a daily's date
	Eve Day `json:"eve,omitempty"` // the date of the daily that a streak must have reached

	Channel  string `json:"channel,omitempty"` // where it shows, if its table is its own
	Title    string `json:"title,omitempty"`   // an event's, as its manager typed it
	Legs     int    `json:"legs,omitempty"`    // how many puzzles its event has
	Alone    bool   `json:"alone,omitempty"`   // nobody else can see it, so it needs no card
	Forfeits bool   `json:"marks,omitempty"`   // a player has left it by erasing their data
}

// Check implements [record.Value].
func (r *Round) Check() error {
	switch {
	case r.Legs < 0 || r.Legs > MaxLegs:
		return errors.New("too many puzzles")
	case r.ID == "" || r.Table == "" || r.Start.Position == nil:
		return errors.New("a round needs an id, a table and a start")
	case r.Mode != Race && r.Mode != Together:
		return errors.New("an unknown mode")
	case r.Format().Origin == "":
		return errors.New("an unknown origin")
	}
	return nil
}

// Timed reports whether the round has a deadline.
func (r Round) Timed() bool { return !r.Deadline.IsZero() }

// Closed reports whether the round's end has been recorded.
func (r Round) Closed() bool { return r.Ended.Cause != "" }

// EndedBy reports whether the round has ended by now, recorded or not.
func (r Round) EndedBy(now time.Time) bool {
	return r.Closed() || r.Timed() && !now.Before(r.Deadline)
}

// Hidden reports whether the position is secret: the countdown is running, or
// the race was called off during it.
func (r Round) Hidden(now time.Time) bool {
	if r.Closed() {
		now = r.Ended.At
	}
	return r.Opens.After(r.Started) && now.Before(r.Opens)
}

// Ranked reports whether players compete, so that help has a price.
func (r Round) Ranked() bool { return r.Mode == Race && r.Format().Help == Marked }

// Where returns the channel that the round shows in. The daily has none of its own.
func (r Round) Where() string {
	if r.Format().InChannel() {
		return r.Table
	}
	return r.Channel
}

// Everyone is the player of a shared board.
const Everyone = "*"

// owner returns the player of the seat that a user plays at.
func (r Round) owner(user string) string {
	if r.Mode == Together {
		return Everyone
	}
	return user
}
