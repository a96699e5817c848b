package game

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"leapfrog/internal/jobs"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

const (
	// batch bounds the records that one commit works through.
	batch = 100
	// bigBatch bounds the records that one call only reads, or only deletes.
	bigBatch = 10 * batch
)

// A closing is a round that has left its table, and whose seats are still to
// be filed. They stay where they were, unless a player joins the table's next
// round first, which parks theirs.
//
// Every step of filing is one commit that any replica may make, so a crash
// loses nothing and awards nothing twice.
type closing struct {
	Round    Round `json:"round"`
	Grace    bool  `json:"grace,omitempty"`    // moves made in time may still arrive
	Large    bool  `json:"large,omitempty"`    // it takes many commits, and is left to its job
	Rewarded int   `json:"rewarded,omitempty"` // how many rows have had their medals
}

func (c *closing) Check() error {
	if c.Rewarded < 0 || !c.Round.Closed() {
		return errors.New("a closing needs an ended round")
	}
	return c.Round.Check()
}

// due returns when filing may begin.
func (c closing) due(now time.Time) time.Time {
	if c.Grace {
		return later(now, c.Round.Closes())
	}
	return now
}

func (c closing) seatPrefixes() [2]string {
	return [...]string{seatName(c.Round.Table, ""), parkedName(c.Round.ID, "")}
}

// File moves an ended round's seats into its players' histories, and ranks
// them, in time linear in their number. If it is too soon, or ctx's deadline
// cuts it short, it returns when to call again.
func (g *Game) File(ctx context.Context, ref Ref, now time.Time) (again time.Time, err error) {
	again, err = g.file(ctx, ref, now)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return now, nil // each commit so far stands
	}
	return again, err
}

func (g *Game) file(ctx context.Context, ref Ref, now time.Time) (again time.Time, err error) {
	c, left, err := g.fileSmall(ctx, ref, now)
	switch {
	case err != nil || !left:
		return again, err
	case c.Grace:
		return c.due(now), nil
	}
	for _, prefix := range c.seatPrefixes() {
		if err := g.fileInParts(ctx, ref, c, prefix); err != nil {
			return again, err
		}
	}
	return again, g.award(ctx, ref, now)
}

// fileIfSmall spares a small round the wait for its job, which also takes over
// if this fails.
func (g *Game) fileIfSmall(ctx context.Context, ref Ref, now time.Time) {
	_, _, _ = g.fileSmall(ctx, ref, now)
}

// fileSmall files a round if one commit can. Otherwise it returns what is left.
func (g *Game) fileSmall(ctx context.Context, ref Ref, now time.Time) (c closing, left bool, err error) {
	sealed := false
	err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		c, sealed = closing{}, false
		left = tx.Load(closingName(ref.ID), &c)
		switch {
		case !left || c.Large || c.due(now).After(now):
			return nil
		case c.Grace: // a late move depends on this record, so none can follow this commit
			c.Grace, sealed = false, true
			tx.Put(closingName(ref.ID), &c)
			return nil
		}
		var seats []record.Named[Seat]
		for _, prefix := range c.seatPrefixes() {
			found, next := record.Page[Seat](tx.View, store.Range{Prefix: prefix, Limit: batch})
			seats, c.Large = append(seats, found...), c.Large || next != ""
		}
		if c.Large {
			tx.Put(closingName(ref.ID), &c)
			return nil
		}
		s := finalStandings(c.Round, g.fileSeats(tx, c.Round, seats))
		for _, row := range s.Rows {
			moveRow(tx, c.Round, row, Standing{})
		}
		g.scorer.MoveMedals(tx, nil, s.medals())
		g.finish(tx, c, s, now)
		left = false
		return nil
	})
	if err == nil && sealed {
		return g.fileSmall(ctx, ref, now)
	}
	return c, left, err
}

// fileSeats moves those of the seats that belong to r into histories, and returns their rows.
func (g *Game) fileSeats(tx *record.Tx, r Round, seats []record.Named[Seat]) []Standing {
	seats = slices.DeleteFunc(seats, func(s record.Named[Seat]) bool { return s.Value.Round != r.ID })
	var refunds []Seat
	rows := make([]Standing, 0, len(seats))
	for _, named := range seats {
		s := named.Value
		tx.Watch(named.Name)
		tx.Delete(named.Name)
		for _, user := range s.Users() {
			PutEntry(tx, user, Entry{r, s})
		}
		if r.Hidden(r.Ended.At) {
			refunds = append(refunds, s)
		}
		rows = append(rows, s.Standing)
	}
	g.scorer.Refund(tx, refunds)
	NotePlayed(tx, Standings{Round: r, Rows: rows})
	return rows
}

// finalStandings orders equal rows the same way, however they were gathered.
func finalStandings(r Round, rows []Standing) Standings {
	slices.SortFunc(rows, func(a, b Standing) int { return cmp.Compare(a.Player, b.Player) })
	return newStandings(r, rows)
}

// fileInParts files a batch of seats at a time, and keeps their rows.
func (g *Game) fileInParts(ctx context.Context, ref Ref, c closing, prefix string) error {
	for after := ""; ; {
		var next string
		err := g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
			var seats []record.Named[Seat]
			seats, next = record.Page[Seat](tx.View, store.Range{Prefix: prefix, After: after, Limit: batch})
			for _, row := range g.fileSeats(tx, c.Round, seats) {
				PutRow(tx, c.Round, row, row.Player)
			}
			return nil
		})
		if err != nil || next == "" {
			return err
		}
		after = next
	}
}

// award hands out medals a batch at a time, as thousands may share one, and then finishes.
func (g *Game) award(ctx context.Context, ref Ref, now time.Time) (err error) {
	for done := false; !done && err == nil; {
		err = g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
			var c closing
			if done = !tx.Load(closingName(ref.ID), &c); done {
				return nil
			}
			s := readRows(tx.View, c.Round, c.Rewarded, batch)
			g.scorer.MoveMedals(tx, nil, s.medals())
			if ranks := s.Ranks(); s.Unlisted > 0 && len(ranks) > 0 && isMedal(ranks[len(ranks)-1]) {
				c.Rewarded += batch
				tx.Put(closingName(ref.ID), &c)
				return nil
			}
			s = readRows(tx.View, c.Round, 0, batch)
			if s.Unlisted == 0 { // it only shared its table with a crowd
				tx.DeleteAll(rowPrefix(ref.ID))
			}
			g.finish(tx, c, s, now)
			done = true
			return nil
		})
	}
	return err
}

// finish is the last commit of a round.
func (g *Game) finish(tx *record.Tx, c closing, s Standings, now time.Time) {
	r, format := c.Round, c.Round.Format()
	tx.Delete(closingName(r.ID))
	jobs.Cancel(tx, r.job(FileJob))
	if r.Forfeits {
		tx.DeleteAll(forfeitName(r.ID, ""))
	}
	if s.Size() > 0 || !format.Dated { // a daily that nobody played is not worth keeping
		PutArchive(tx, s)
	}
	g.scorer.Tally(tx, s, +1)
	g.schedulePruning(tx, now)
	if format.Summed { // the event speaks for all its puzzles
		return
	}
	if !r.Alone {
		Schedule(tx, r.job(CardJob), now)
	}
	// Whoever stops a small round has its results in the reply.
	_, won := s.Leader()
	unasked := r.Ended.Cause == TimeUp || r.Ended.Cause == AllDone || won && (r.Ended.Cause == Replaced && r.Timed() || r.Ended.Cause == Revealed && !r.Alone)
	if format.Announced && (unasked || c.Large && r.Ended.Action != "") {
		Schedule(tx, r.job(ResultsJob), now)
	}
}
