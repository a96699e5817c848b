package game

import (
	"slices"
	"strings"

	"leapfrog/internal/record"
	"leapfrog/internal/words"
)

// Origin says where a round came from, and so names its [Format].
type Origin string

// The origins.
const (
	Classic  Origin = "classic"  // a well-known start
	Posed    Origin = "posed"    // a player's own position
	Fresh    Origin = "fresh"    // drawn for a race
	Daily    Origin = "daily"    // drawn for the day
	Practice Origin = "practice" // from a review
	Solo     Origin = "solo"
	Lesson   Origin = "lesson"
	Training Origin = "training"
	Duel     Origin = "duel"
	EventLeg Origin = "event" // one puzzle of an event
)

// Seating says which table a round is played at, and so where it shows.
type Seating int

// The seatings.
const (
	AtChannel    Seating = iota // the channel's one round, on a card
	OnePerSpace                 // one for the server, on a card of its own
	OnePerRound                 // beside any others, on a card of its own
	OnePerPlayer                // private, in the server's space
	WithPlayer                  // private, in the player's own space, so it follows them
)

// A Source says who picks a round's start.
type Source int

// The sources.
const (
	Known    Source = iota // it is the same for everyone, and no secret
	Drawn                  // the bot draws it
	Chosen                 // a player names it
	Replayed               // it is a position from a game under review
)

// A Price is what help costs.
type Price int

// The prices.
const (
	Free   Price = iota
	Marked       // later wins rank behind unassisted ones
	Loss         // the puzzle counts as lost
)

// A Format is one kind of round.
type Format struct {
	Origin  Origin
	Name    words.ID // if set, it names a round, given its Puzzle and Level
	prefix  string   // of its rounds' ids; a channel's are bare numbers
	Seating Seating
	Source  Source
	Invited bool // only those seated at its start may play
	Sealed  bool // a player sees the puzzle only by joining
	Help    Price
	Watched bool // a losing move is caught at once

	Dated  bool // it is one day's, and follows the day before's
	Summed bool // it is one leg of a match, which is shown and ranked as a whole

	EndsWhenDone bool // besides at its deadline
	Announced    bool // its results are posted

	Bests     bool // a win may be a personal best
	Points    bool
	Rationed  bool // only a player's first few of the day earn points
	Streak    bool
	Tallied   bool // it counts in its two players' head-to-head score
	TieByTime bool // of two equal wins, the quicker leads
	SameStart bool // every player's clock starts when the round opens

	// Each of these, if set, runs in the commit that it is named after.
	joined  func(*record.Tx, Caller, *Board)
	changed func(*record.Tx, *Board)
	skipped func(*record.Tx, Board) RatingChange // when a new round replaces it
}

// formats is the table of formats, which never changes. Everything else, the
// views too, goes by a row's fields, and none by its origin.
var formats = [...]Format{
	{Origin: Classic, Help: Marked, Announced: true, Bests: true},
	{Origin: Posed, Source: Chosen, Help: Marked, Announced: true},
	{Origin: Fresh, Name: "name.race", Source: Drawn, Help: Marked, EndsWhenDone: true, Announced: true, Points: true, TieByTime: true, SameStart: true, Rationed: true},
	{Origin: Daily, prefix: "d", Seating: OnePerSpace, Source: Drawn, Help: Marked, Dated: true, Points: true, Streak: true},
	{Origin: Practice, Name: "name.practice", prefix: "p", Seating: OnePerPlayer, Source: Replayed},
	{Origin: Solo, Name: "name.solo", prefix: "s", Seating: WithPlayer, Source: Chosen},
	{Origin: Lesson, prefix: "l", Seating: WithPlayer, Watched: true, changed: passLesson},
	{Origin: Training, Name: "name.training", prefix: "t", Seating: WithPlayer, Source: Drawn, Help: Loss, joined: noteSeen, changed: rate, skipped: rateSkipped},
	{Origin: Duel, Name: "name.duel", prefix: "v", Seating: OnePerRound, Source: Drawn, Invited: true, Sealed: true, Help: Marked, EndsWhenDone: true, Announced: true, Tallied: true, TieByTime: true, SameStart: true},
	{Origin: EventLeg, prefix: "e", Seating: OnePerRound, Source: Drawn, Sealed: true, Help: Marked, Summed: true, TieByTime: true},
}

// Formats lists them.
func Formats() []Format { return slices.Clone(formats[:]) }

// Format returns the origin's row of the table. Reading a round checks that it has one.
func (o Origin) Format() Format {
	for i := range formats {
		if formats[i].Origin == o {
			return formats[i]
		}
	}
	return Format{}
}

// Private reports whether only its owner sees such a round. It leaves no trace
// when it is replaced.
func (f Format) Private() bool { return f.Seating == OnePerPlayer || f.Seating == WithPlayer }

// InChannel reports whether such a round is the channel's own, which players
// may stop or replace.
func (f Format) InChannel() bool { return f.Seating == AtChannel }

// A Ref finds a round, whether it is open or has ended.
type Ref struct{ Space, Table, ID string }

// No channel's id has a colon, so no other table is taken for a channel.
const dailyTable = ":" + string(Daily)

// Ref returns the round that the caller means by an id, which tells its table.
// The empty id is whichever round is at the caller's channel.
func (c Caller) Ref(id string) Ref { return c.seat(originOf(id), id) }

// originOf tells a round's origin by its id. A channel's rounds all pass for classics.
func originOf(id string) Origin {
	for i := range formats {
		if prefix := formats[i].prefix; prefix != "" && strings.HasPrefix(id, prefix) {
			return formats[i].Origin
		}
	}
	return Classic
}

func (c Caller) seat(o Origin, id string) Ref {
	switch o.Format().Seating {
	case OnePerSpace:
		return Ref{c.Space, ":" + string(o), id}
	case OnePerRound:
		return Ref{c.Space, ":" + id, id}
	case OnePerPlayer:
		return Ref{c.Space, ":" + string(o) + ":" + c.User, id}
	case WithPlayer:
		table, _, _ := strings.Cut(id, ".")
		return Ref{OwnSpace(c.User), ":" + table, id}
	}
	return Ref{c.Space, c.Channel, id}
}

// NewRef names a round that the caller starts.
func (c Caller) NewRef(o Origin, id string) Ref { return c.seat(o, o.Format().prefix+id) }

// In finds the round in a space.
func (r Round) In(space string) Ref { return Ref{space, r.Table, r.ID} }
