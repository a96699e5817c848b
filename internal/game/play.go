package game

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/puzzle"
)

// A Board is a seat as its player sees it.
type Board struct {
	Round    Round
	Seat     Seat
	Position puzzle.Position
	Prefs    Prefs        // the caller's, so that drawing the board needs no other read
	Seated   bool         // the caller has joined
	Stale    bool         // the action was meant for another revision, and did nothing
	Improved bool         // the action made the player's best finish
	Streak   int          // the caller's, once a daily is won
	Skipped  RatingChange // what it cost to leave the puzzle that this one has just replaced

	seatName string
	was      Standing // before the action
	previous *Seat    // an ended round's seat that is still in the way
	profile  Profile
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
// the start, unless the round is sealed.
func (g *Game) Look(ctx context.Context, c Caller, t Target) (Board, error) {
	b, err := record.Read(ctx, g.db, c.Ref(t.Round).Space, func(in *record.View) (Board, error) { return g.findBoard(in, c, t) })
	if own, ok := errors.AsType[ownBoard](err); ok {
		return g.Look(ctx, c, Target{Round: string(own)})
	}
	if err == nil && !b.Seated && b.Round.Format().Sealed {
		return Board{}, ErrSealed
	}
	return b, err
}

// Act applies an action to a board, and joins the round if need be. During a
// countdown it joins but does not act, and returns a [*CountdownError].
func (g *Game) Act(ctx context.Context, c Caller, t Target, act Action) (b Board, err error) {
	var countdown *CountdownError
	err = g.db.Update(ctx, c.Ref(t.Round).Space, func(tx *record.Tx) (err error) {
		b, err = g.findBoard(tx.View, c, t)
		countdown, _ = errors.AsType[*CountdownError](err)
		before := b.Seat
		switch {
		case countdown != nil && b.Seated:
			return nil
		case countdown != nil:
		case err != nil || b.Stale || slices.Contains(b.Seat.Recent, c.ID):
			return err
		default:
			if err := apply(&b, c, t, act); err != nil {
				return err
			}
		}
		if !t.Pinned {
			b.Seat.remember(c.ID)
		}
		g.saveBoard(tx, c, &b)
		if !b.Round.Format().Private() {
			nudgeCard(tx, b.Round.Table, c.Time)
		}
		if b.Seat.Done && !before.Done && b.Round.Format().EndsWhenDone {
			Schedule(tx, b.Round.job(DoneJob), c.Time)
		}
		return nil
	})
	if own, ok := errors.AsType[ownBoard](err); ok {
		return g.Act(ctx, c, Target{Round: string(own)}, act)
	}
	if err == nil && countdown != nil {
		return b, countdown
	}
	return b, err
}

func apply(b *Board, c Caller, t Target, act Action) error {
	before := b.Seat
	if err := act(b, c); err != nil {
		return err
	}
	// A refusal leaves no id behind, so its redelivery is known by its age.
	if !t.Pinned && b.Seat.Revision != before.Revision && c.Time.Before(before.Last.At) {
		return ErrOutOfTurn
	}
	return nil
}

// findBoard reads, in one round trip, all that a move needs. It returns a board
// with its error only during a countdown.
func (g *Game) findBoard(in *record.View, c Caller, t Target) (Board, error) {
	ref := c.Ref(t.Round)
	keys := append(tableKeys(in, ref.Table, c.User), prefsKeys(c)...)
	keys = append(keys, in.Key(lastBoardsName(c.User)), in.Key(MemberName(c.User)), in.Key(nameName(c.User)))
	if t.Round == "" {
		keys = append(keys, tableKeys(in, dailyTable, c.User)...)
		keys = append(keys, tableKeys(in, c.NewRef(Practice, "").Table, c.User)...)
	}
	in.Fetch(keys...)
	if t.Round == "" {
		var err error
		ref, err = lastBoard(in, c)
		if err != nil {
			return Board{}, err
		}
		in.Fetch(tableKeys(in, ref.Table, c.User)...)
	}

	r, err := openRound(in, ref, c.Time)
	late := false
	if err != nil || t.Round == "" && c.Time.Before(r.Started) {
		if err == nil { // it was typed before this round began, so for the one before
			ref.ID = ""
		}
		if previous, ok := inGrace(in, ref, c.Time); ok {
			r, late, err = previous, true, nil
		}
	}
	if err != nil {
		return Board{}, err
	}
	b := g.loadBoard(in, c, r, late)
	switch {
	case !b.Seated && r.Format().Invited:
		return Board{}, ErrNotInvited
	case r.Hidden(c.Time):
		return b, &CountdownError{r}
	}
	b.Stale = t.Pinned && t.Revision != b.Seat.Revision
	return b, nil
}

func tableKeys(in *record.View, table, user string) []store.Key {
	return []store.Key{
		in.Key(headName(table)), in.Key(seatName(table, user)), in.Key(seatName(table, Everyone)),
		in.Key(standingsJob(table).Name()),
	}
}

// loadBoard returns the caller's board. A late round is one that has left its table.
func (g *Game) loadBoard(in *record.View, c Caller, r Round, late bool) Board {
	player := r.owner(c.User)
	b := Board{Round: r, Position: r.Start.Position, seatName: seatName(r.Table, player)}
	found := in.Load(b.seatName, &b.Seat)
	switch {
	case late && b.Seat.Round != r.ID:
		b.Seat, b.seatName = Seat{}, parkedName(r.ID, player)
		in.Load(b.seatName, &b.Seat)
	case found && b.Seat.Round != r.ID:
		b.previous = new(b.Seat)
	}
	if b.Seat.Round != r.ID {
		b.Seat = Seat{Round: r.ID, Standing: Standing{Player: player, Remaining: r.Start.Remaining()}, Joined: c.Time}
		if hasForfeited(in, r, player) {
			b.Seat.Help = Unranked
		}
	}
	b.was = b.Seat.Standing
	if p, err := puzzle.Replay(b.Position, b.Seat.Line); err != nil {
		in.Fail(record.Damaged(in.Key(b.seatName), err))
	} else {
		b.Position = p
	}
	b.Seated = !b.Seat.Active.IsZero() && slices.Contains(b.Seat.Users(), c.User)
	b.profile, b.Prefs = loadPrefs(in, c)
	if r.Format().Streak && b.Seat.Finished() {
		b.Streak = g.scorer.Streak(in, r, c.User)
	}
	return b
}

// saveBoard writes a board, with all that follows from its change.
func (g *Game) saveBoard(tx *record.Tx, c Caller, b *Board) {
	format := b.Round.Format()
	if !b.Seated {
		g.join(tx, c, b)
	}
	if b.Improved && b.Round.Ranked() {
		g.scorer.Credit(tx, b)
		moveRow(tx, b.Round, b.was, b.Seat.Standing)
	}
	if format.Seating == WithPlayer {
		chooseOwnBoard(tx, c, *b)
	} else {
		chooseBoard(tx, c, b.Round, b.profile.LastBoard)
		noteName(tx, c)
	}
	if format.changed != nil {
		format.changed(tx, b)
	}
	if b.previous != nil {
		tx.Put(parkedName(b.previous.Round, b.previous.Player), b.previous)
	}
	tx.Put(b.seatName, &b.Seat)
}

// join adds the caller to a round.
func (g *Game) join(tx *record.Tx, c Caller, b *Board) {
	format := b.Round.Format()
	b.Seated, b.Seat.Active = true, c.Time
	if b.Round.Mode == Together {
		b.Seat.Crew = append(b.Seat.Crew, c.User)
	}
	if format.Seating != WithPlayer {
		g.Enter(tx, c)
		g.scorer.Join(tx, c, b)
	}
	noteJoined(tx, b.Round, c.User)
	if b.Round.Mode == Race || b.Round.Alone {
		g.markFirst(tx, c, b)
	}
	if format.joined != nil {
		format.joined(tx, c, b)
	}
}

// MarkAssisted marks a player's seat in a contest, for help that they had on
// another board.
func (g *Game) MarkAssisted(ctx context.Context, c Caller, in Contest, help Help) error {
	return g.db.Update(ctx, in.Space, func(tx *record.Tx) error {
		var r Round
		var s Seat
		name := seatName(in.Round.Table, c.User)
		if tx.Load(headName(in.Round.Table), &r) && r.ID == in.Round.ID && tx.Load(name, &s) && s.Round == r.ID {
			s.Help = max(s.Help, help)
			tx.Put(name, &s)
		}
		return nil
	})
}
