package game

import (
	"cmp"
	"errors"
	"time"

	"leapfrog/puzzle"
)

// Ended rounds are kept for ever, so they are packed: the keys are short,
// times are milliseconds from the round's start, and a usual value is a zero,
// which takes no room. What matters only in play, or only in a private round,
// is left out.

type packedRound struct {
	Table    string `json:"t,omitempty"` // unless it is the daily's
	Start    string `json:"p"`           // as a code
	Origin   Origin `json:"o"`
	Level    string `json:"l,omitempty"`
	Par      int    `json:"n,omitempty"`
	Unproven bool   `json:"u,omitempty"`
	Direct   int    `json:"d,omitempty"`
	Answer   Line   `json:"a,omitempty"`
	Together bool   `json:"m,omitempty"`
	Starter  string `json:"b,omitempty"`
	Started  int64  `json:"s"`
	Opens    int64  `json:"w,omitempty"`
	Deadline int64  `json:"z,omitempty"`
	Ended    int64  `json:"e,omitempty"` // after the deadline, if there is one
	Cause    Cause  `json:"c,omitempty"` // unless its time was up
	Action   string `json:"x,omitempty"`
	Outage   bool   `json:"f,omitempty"`
	Day      Day    `json:"y,omitempty"`
	Eve      Day    `json:"v,omitempty"` // unless it is the day before
	Channel  string `json:"h,omitempty"`
	Title    string `json:"i,omitempty"`
	Legs     int    `json:"g,omitempty"`
	Alone    bool   `json:"k,omitempty"`
}

func (r Round) offset(t time.Time) int64 { return t.UnixMilli() - r.Started.UnixMilli() }

func (r Round) at(offset int64) time.Time {
	return time.UnixMilli(r.Started.UnixMilli() + offset).UTC()
}

// unless returns v, or its zero value if it is the usual one.
func unless[T comparable](v, usual T) (packed T) {
	if v == usual {
		return packed
	}
	return v
}

func packRound(r Round) *packedRound {
	p := &packedRound{
		Table: unless(r.Table, dailyTable), Start: puzzle.Code(r.Start.Position), Origin: r.Origin, Level: r.Level,
		Par: r.Par, Unproven: !r.Proven, Direct: r.Direct, Together: r.Mode == Together, Starter: r.Starter,
		Started: r.Started.UnixMilli(), Opens: r.offset(r.Opens), Cause: unless(r.Ended.Cause, TimeUp), Action: r.Ended.Action,
		Day: r.Day, Eve: unless(r.Eve, r.Day.Add(-1)), Channel: r.Channel, Title: r.Title, Legs: r.Legs, Alone: r.Alone, Outage: r.Ended.Outage,
	}
	if r.Timed() {
		p.Deadline = r.offset(r.Deadline)
	}
	p.Ended = r.offset(r.Ended.At) - p.Deadline
	if r.Format().Source != Known { // or else the solver has its answer at hand
		p.Answer = r.Answer
	}
	return p
}

func (p packedRound) unpack(id string) (Round, error) {
	start, err := puzzle.Parse(p.Start)
	r := Round{
		ID: id, Table: cmp.Or(p.Table, dailyTable), Mode: Race, Starter: p.Starter, Started: time.UnixMilli(p.Started).UTC(),
		Puzzle: Puzzle{Start: Position{start}, Origin: p.Origin, Level: p.Level, Par: p.Par, Proven: !p.Unproven, Direct: p.Direct, Answer: p.Answer},
		Day:    p.Day, Channel: p.Channel, Title: p.Title, Legs: p.Legs, Alone: p.Alone,
	}
	r.Opens = r.at(p.Opens)
	r.Ended = Ending{At: r.at(p.Deadline + p.Ended), Cause: cmp.Or(p.Cause, TimeUp), Action: p.Action, Outage: p.Outage}
	if p.Together {
		r.Mode = Together
	}
	if p.Deadline != 0 {
		r.Deadline = r.at(p.Deadline)
	}
	if p.Day != "" {
		r.Eve = cmp.Or(p.Eve, p.Day.Add(-1))
	}
	return r, err
}

// A PackedRow is a [Standing] as it is kept.
type PackedRow struct {
	Player    string   `json:"p,omitempty"`
	Moves     int      `json:"m,omitempty"` // of the best win
	Undone    int      `json:"u,omitempty"` // on the way to it
	BestHelp  Help     `json:"g,omitempty"`
	At        int64    `json:"t,omitempty"`
	Took      int64    `json:"k,omitempty"`
	Pasted    int      `json:"v,omitempty"`
	Length    int      `json:"n,omitempty"` // beyond Moves
	Remaining int      `json:"r,omitempty"`
	Help      Help     `json:"h,omitempty"`
	Points    int      `json:"s,omitempty"`
	Active    int64    `json:"a,omitempty"` // after At
	Struck    bool     `json:"x,omitempty"`
	Barred    bool     `json:"b,omitempty"`
	Crew      []string `json:"c,omitempty"`
}

func packRow(r Round, s Standing) PackedRow {
	f := s.Best
	p := PackedRow{
		Player: s.Player, Moves: f.Moves, Undone: f.Played - f.Moves, BestHelp: f.Help, Took: f.Took.Milliseconds(), Pasted: f.Pasted,
		Length: s.Length - f.Moves, Remaining: s.Remaining, Help: s.Help, Points: s.Points, Struck: s.Struck, Barred: s.Barred, Crew: s.Crew,
	}
	if s.Finished() {
		p.At = r.offset(f.At)
	}
	p.Active = r.offset(s.Active) - p.At
	return p
}

// Check implements [record.Value].
func (p *PackedRow) Check() error { return p.Unpack(Round{}).check() }

// Unpack returns the row of a round.
func (p *PackedRow) Unpack(r Round) Standing {
	s := Standing{
		Player: p.Player, Length: p.Moves + p.Length, Remaining: p.Remaining, Won: p.Remaining == 0, Help: p.Help, Points: p.Points,
		Active: r.at(p.At + p.Active), Struck: p.Struck, Barred: p.Barred, Crew: p.Crew,
	}
	if p.Moves > 0 {
		s.Best = Finish{Moves: p.Moves, Played: p.Moves + p.Undone, Help: p.BestHelp, At: r.at(p.At), Took: time.Duration(p.Took) * time.Millisecond, Pasted: p.Pasted}
	}
	return s
}

type packedRows []PackedRow

func (rows *packedRows) Check() (err error) {
	for _, row := range *rows {
		err = errors.Join(err, row.Check())
	}
	return err
}

func packRows(r Round, rows []Standing) packedRows {
	packed := make(packedRows, len(rows))
	for i, row := range rows {
		packed[i] = packRow(r, row)
	}
	return packed
}

func (rows *packedRows) unpack(r Round) []Standing {
	plain := make([]Standing, len(*rows))
	for i, row := range *rows {
		plain[i] = row.Unpack(r)
	}
	return plain
}
