package game

import (
	"context"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/puzzle"
)

// A Board is a seat as its player sees it.
type Board struct {
	Round    Round
	Seat     Seat
	Position puzzle.Position
	Words    bool // the caller prefers words to drawings
	Stale    bool // the action was meant for another revision, and did nothing
	Improved bool // the action made the player's best finish
	Streak   int  // the caller's, once a daily is won
}

// A Target picks a board. The zero value is the one that the caller last
// opened or moved in their channel, or else the channel's round.
type Target struct {
	Round    string
	Pinned   bool // act only if the board is still at Revision
	Revision int
}

// Target pins an action to the board as it is now.
func (b Board) Target() Target { return Target{b.Round.ID, true, b.Seat.Revision} }

// Look returns a board and changes nothing. Someone who has not joined sees
// the start.
func (g *Game) Look(ctx context.Context, c Caller, t Target) (b Board, err error) {
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) (err error) {
		b, _, err = findBoard(tx, c, t)
		return err
	})
	return b, err
}

// Act applies an action to a board, and joins the round if need be. During a
// countdown it joins but does not act, and returns a [*CountdownError].
func (g *Game) Act(ctx context.Context, c Caller, t Target, act Action) (b Board, err error) {
	var countdown error
	err = g.db.Update(ctx, c.Space, func(tx *record.Tx) error {
		var seated bool
		var err error
		b, seated, err = findBoard(tx, c, t)
		switch countdown = nil; {
		case b.Round.ID != "" && b.Round.Hidden(c.Time):
			if countdown = err; seated {
				return nil
			}
		case err != nil || b.Stale || slices.Contains(b.Seat.Recent, c.ID):
			return err
		default:
			before := b.Seat
			if err := act(&b, c); err != nil {
				return err
			}
			// A refusal leaves no id behind, so its redelivery is known by its age.
			if !t.Pinned && b.Seat.Revision != before.Revision && c.Time.Before(before.Last.At) {
				return ErrOutOfTurn
			}
		}
		if !t.Pinned {
			b.Seat.remember(c.ID)
		}
		if !seated {
			g.join(ctx, tx, c, &b)
		}
		saveBoard(tx, c, &b)
		return nil
	})
	if err == nil && countdown != nil {
		return Board{}, countdown
	}
	return b, err
}

// findBoard reads, in one round trip, all that a move needs. It returns a board
// with its error only during a countdown.
func findBoard(tx *record.Tx, c Caller, t Target) (b Board, seated bool, err error) {
	ref := c.Ref(t.Round)
	keys := append(tableKeys(tx, ref.Table, c.User), profileKey(c.User), tx.Key(focusName(c.User)), tx.Key(memberName(c.User)))
	if t.Round == "" {
		keys = append(keys, tableKeys(tx, dailyTable, c.User)...)
		keys = append(keys, tableKeys(tx, practiceTable(c.User), c.User)...)
	}
	tx.Fetch(keys...)
	if t.Round == "" {
		ref = focused(tx, c)
	}
	r, err := openRound(tx, ref, c.Time)
	if err != nil {
		return Board{}, false, err
	}
	b, seated = loadBoard(tx, c, r)
	if r.Hidden(c.Time) {
		return b, seated, &CountdownError{r}
	}
	b.Stale = t.Pinned && t.Revision != b.Seat.Revision
	return b, seated, nil
}

func tableKeys(tx *record.Tx, table, user string) []store.Key {
	return []store.Key{
		tx.Key(headName(table)), tx.Key(seatName(table, user)), tx.Key(seatName(table, Everyone)),
		tx.Key(tableJob(StandingsJob, table).Name()),
	}
}

// openRound loads a round that can be played at a time, or says why not.
func openRound(tx *record.Tx, ref Ref, now time.Time) (Round, error) {
	var r Round
	if tx.Load(headName(ref.Table), &r) && (ref.ID == "" || ref.ID == r.ID) {
		switch {
		case r.Over(now):
			return Round{}, &EndedError{r}
		case ref.ID == "" && now.Before(r.Started):
			return Round{}, ErrOvertaken
		}
		return r, nil
	}
	if v, ok := archived(tx, ref); ok {
		return Round{}, &EndedError{v.Round}
	}
	return Round{}, ErrNoRound
}

// loadBoard returns the caller's board, and whether they have joined.
func loadBoard(tx *record.Tx, c Caller, r Round) (Board, bool) {
	b := Board{Round: r, Position: r.Start.Position}
	name := seatName(r.Table, r.owner(c.User))
	if !tx.Load(name, &b.Seat) || b.Seat.Round != r.ID {
		b.Seat = Seat{Round: r.ID, Standing: Standing{Player: r.owner(c.User), Remaining: r.Start.Remaining()}}
	}
	if p, err := puzzle.Replay(b.Position, b.Seat.Line); err != nil {
		tx.Fail(record.Damaged(tx.Key(name), err))
	} else {
		b.Position = p
	}
	var profile Profile
	tx.Peek(profileKey(c.User), &profile)
	b.Words = profile.Words
	if r.Origin == Daily && b.Seat.Finished() {
		if streak := loadMember(tx, c.User).Streak; streak.Through == r.Day {
			b.Streak = streak.Days
		}
	}
	return b, !b.Seat.Active.IsZero() && slices.Contains(b.Seat.Users(), c.User)
}

// join adds the caller to a round. Their profile learns of it first, so that
// erasure can always find the seat.
func (g *Game) join(ctx context.Context, tx *record.Tx, c Caller, b *Board) {
	tx.Fail(g.enrol(ctx, c.User, Place{c.Space, b.Round.Table}))
	b.Seat.Active = c.Time
	if b.Round.Mode == Together {
		b.Seat.Crew = append(b.Seat.Crew, c.User)
	}
	m := loadMember(tx, c.User)
	switch b.Round.Origin {
	case Daily:
		b.Seat.Counts = b.Round.Day
	case Fresh:
		b.Seat.Counts = m.enterRace(loadSettings(tx).Day(c.Time))
	}
	tx.Put(memberName(c.User), &m)
}

func saveBoard(tx *record.Tx, c Caller, b *Board) {
	if b.Improved && b.Round.Ranked() {
		credit(tx, b)
	}
	tx.Put(seatName(b.Round.Table, b.Seat.Player), &b.Seat)
	setFocus(tx, c, b.Round)
	if b.Round.Origin != Practice {
		jobs.Nudge(tx, tableJob(StandingsJob, b.Round.Table), c.Time)
	}
}
