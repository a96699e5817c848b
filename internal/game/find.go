package game

import (
	"context"
	"errors"
	"iter"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A lastRound says what last ended at a table.
type lastRound struct {
	Round  string    `json:"round"`
	Played time.Time `json:"played,omitzero"` // the last play there, in any ended round
	Daily  *Round    `json:"daily,omitempty"` // whole, as an unplayed one has no archive
}

func (l *lastRound) Check() error {
	if l.Round == "" {
		return errors.New("no round")
	}
	if l.Daily != nil {
		return l.Daily.Check()
	}
	return nil
}

// lastName is shared by the rounds of a format that each have their own table.
func (r Round) lastName() string {
	if r.Format().Seating == OnePerRound {
		return lastName(":" + string(r.Origin))
	}
	return lastName(r.Table)
}

// loadLast returns what last ended at a round's table. Rounds with tables of
// their own share that record, and must not fight over it: any one's note will do.
func loadLast(in *record.View, r Round) lastRound {
	last := lastRound{Round: r.ID}
	if r.Format().Seating != OnePerRound {
		in.Watch(r.lastName())
	}
	in.Peek(in.Key(r.lastName()), &last)
	return last
}

func noteLast(tx *record.Tx, r Round) {
	last := loadLast(tx.View, r)
	last.Round = r.ID
	if r.Format().Dated {
		last.Daily = &r
	}
	tx.Put(r.lastName(), &last)
}

// NotePlayed records play in an ended round, for [LastPlay].
func NotePlayed(tx *record.Tx, s Standings) {
	if len(s.Rows) > 0 {
		last := loadLast(tx.View, s.Round)
		last.Played = later(last.Played, s.Active())
		tx.Put(s.Round.lastName(), &last)
	}
}

// endedID returns ref's id, or with none, that of the last round to end at its table.
func endedID(in *record.View, ref Ref) (string, bool) {
	last := lastRound{Round: ref.ID}
	found := ref.ID != "" || in.Peek(in.Key(lastName(ref.Table)), &last)
	return last.Round, found
}

// openRound loads a round that can be played at a time, or says why not.
func openRound(in *record.View, ref Ref, now time.Time) (Round, error) {
	var r Round
	if in.Load(headName(ref.Table), &r) && (ref.ID == "" || ref.ID == r.ID) {
		switch {
		case r.EndedBy(now):
			return Round{}, &EndedError{r}
		case ref.ID == "" && now.Before(r.Started):
			return Round{}, ErrOvertaken
		}
		return r, nil
	}
	if r, ok := endedRound(in, ref); ok {
		return Round{}, &EndedError{r}
	}
	return Round{}, ErrNoRound
}

// inGrace returns a round that has left its table, but still takes a move that
// was made at a time before its deadline.
func inGrace(in *record.View, ref Ref, made time.Time) (Round, bool) {
	var c closing
	id, ok := endedID(in, ref)
	if !ok || !in.Load(closingName(id), &c) || !c.Grace || !made.Before(c.Round.Deadline) || c.Round.Table != ref.Table {
		return Round{}, false
	}
	c.Round.Ended = Ending{}
	return c.Round, true
}

// endedRound returns a round that has left its table: with no id, the last one.
func endedRound(in *record.View, ref Ref) (Round, bool) {
	s, ok := endedStandings(in, ref)
	return s.Round, ok
}

func endedStandings(in *record.View, ref Ref) (Standings, bool) {
	id, ok := endedID(in, ref)
	if !ok {
		return Standings{}, false
	}
	in.Fetch(in.Key(closingName(id)), in.Key(archiveName(id)), in.Key(lastName(dailyTable)))
	if s, ok := loadArchive(in, id); ok {
		return s, true
	}
	var c closing
	if in.Load(closingName(id), &c) {
		return Standings{Round: c.Round, Counting: true}, true
	}
	var last lastRound
	if in.Peek(in.Key(lastName(dailyTable)), &last) && last.Round == id && last.Daily != nil {
		return Standings{Round: *last.Daily}, true
	}
	return Standings{}, false
}

// Find returns a round as it is stored, open or ended, for a commit that depends on it.
func Find(in *record.View, ref Ref) (Round, bool) {
	var r Round
	if in.Load(headName(ref.Table), &r) && r.ID == ref.ID {
		return r, true
	}
	return endedRound(in, ref)
}

// Head returns the round at a table as it is stored, or a zero one if the
// table is free. It is the cheap way to see whether [Standings] are out of date.
func (g *Game) Head(ctx context.Context, ref Ref) (Round, error) {
	return record.Get[Round](ctx, g.db, ref.Space, headName(ref.Table))
}

// paged yields the records under a prefix, and reads size of them at a time so
// that no one call holds up the store.
func paged[T any, P interface {
	*T
	record.Value
}](in *record.View, prefix string, size int) iter.Seq[record.Named[T]] {
	return func(yield func(record.Named[T]) bool) {
		for r := (store.Range{Prefix: prefix, Limit: size}); ; {
			page, next := record.Page[T, P](in, r)
			for _, named := range page {
				if !yield(named) {
					return
				}
			}
			if next == "" {
				return
			}
			r.After = next
		}
	}
}

// topRows is more rows than any card shows.
const topRows = 20

// Standings returns a round with its first rows: with no id, the table's latest.
// A round that is over comes back ended, whether or not its jobs have run.
func (g *Game) Standings(ctx context.Context, ref Ref, now time.Time) (Standings, error) {
	return g.Page(ctx, ref, now, 0, topRows)
}

// Page is [Game.Standings] with at least the n rows that follow the first few.
func (g *Game) Page(ctx context.Context, ref Ref, now time.Time, first, n int) (Standings, error) {
	unfiled := false
	read := func(in *record.View) (Standings, error) {
		var r Round
		if in.Load(headName(ref.Table), &r) && (ref.ID == "" || ref.ID == r.ID) {
			r = r.AsOf(now)
			unfiled = r.Closed() && !now.Before(r.Closes())
			return unfiledPage(in, r, first, n), nil
		}
		s, ok := endedStandings(in, ref)
		var c closing
		switch {
		case !ok:
			return s, ErrNoRound
		case s.Unlisted > 0:
			page := readRows(in, s.Round, first, n)
			page.Shown = s.Shown
			return page, nil
		case !s.Counting || !in.Load(closingName(s.Round.ID), &c) || c.Large:
			return s, nil
		}
		unfiled = !c.due(now).After(now)
		if !unfiled {
			s = unfiledPage(in, c.Round, first, n)
		}
		return s, nil
	}
	s, err := record.Read(ctx, g.db, ref.Space, read)
	if err != nil || !unfiled {
		return s, err
	}
	ref.ID = s.Round.ID
	if err := g.closeIfOver(ctx, ref, now); err != nil {
		return s, err
	}
	if _, _, err := g.fileSmall(ctx, ref, now); err != nil {
		return s, err
	}
	return record.Read(ctx, g.db, ref.Space, read)
}

// closeIfOver frees the table of a round that has ended, if its clock has yet to.
func (g *Game) closeIfOver(ctx context.Context, ref Ref, now time.Time) error {
	return g.db.Update(ctx, ref.Space, func(tx *record.Tx) error {
		var r Round
		if tx.Load(headName(ref.Table), &r) && r.ID == ref.ID && r.EndedBy(now) {
			closeRound(tx, r, r.timeUp(), now)
		}
		return nil
	})
}

// Settle files a round that has ended, however large, unless it is in its grace.
func (g *Game) Settle(ctx context.Context, ref Ref, now time.Time) error {
	if err := g.closeIfOver(ctx, ref, now); err != nil {
		return err
	}
	_, err := g.file(ctx, ref, now)
	return err
}
