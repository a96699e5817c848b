package game

import (
	"cmp"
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

func noteLast(tx *record.Tx, r Round) {
	var last lastRound
	tx.Load(r.lastName(), &last)
	last.Round = r.ID
	if r.Table == dailyTable {
		last.Daily = &r
	}
	tx.Put(r.lastName(), &last)
}

func notePlayed(tx *record.Tx, r Round, at time.Time) {
	last := lastRound{Round: r.ID}
	tx.Load(r.lastName(), &last)
	last.Played = later(last.Played, at)
	tx.Put(r.lastName(), &last)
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
	if ref.Table == dailyTable && in.Peek(in.Key(lastName(dailyTable)), &last) && last.Round == id && last.Daily != nil {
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
	return record.Read(ctx, g.db, ref.Space, func(in *record.View) (r Round, err error) {
		in.Load(headName(ref.Table), &r)
		return r, nil
	})
}

func liveStandings(in *record.View, r Round) Standings { return readSeats(in, r, 0) }

// readSeats ranks a round's seats where they lie. If it finds limit of them, it
// gives up and says that they are still being counted; 0 is no limit.
func readSeats(in *record.View, r Round, limit int) Standings {
	prefixes := []string{seatName(r.Table, "")}
	if r.Closed() {
		prefixes = append(prefixes, parkedName(r.ID, ""))
	}
	var rows []Standing
	seen := map[string]bool{} // a seat may be parked between the two reads
	for _, prefix := range prefixes {
		read := 0
		for s := range paged[Seat](in, prefix, cmp.Or(limit, bigBatch)) {
			read++
			if read == limit {
				return Standings{Round: r, Counting: true}
			}
			if s.Value.Round == r.ID && !seen[s.Value.Player] {
				rows, seen[s.Value.Player] = append(rows, s.Value.Standing), true
			}
		}
	}
	return newStandings(r, rows)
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

// Standings returns a round with its rows: with no id, the table's latest. A
// round that is over comes back ended, whether or not its jobs have run, and
// with no more than its first hundred rows.
func (g *Game) Standings(ctx context.Context, ref Ref, now time.Time) (Standings, error) {
	return g.standings(ctx, ref, now, 0)
}

// Glance is [Game.Standings] at a bounded cost: an open round with very many
// seats comes back as Counting.
func (g *Game) Glance(ctx context.Context, ref Ref, now time.Time) (Standings, error) {
	return g.standings(ctx, ref, now, 2*batch)
}

// AllStandings is [Game.Standings] with every row.
func (g *Game) AllStandings(ctx context.Context, ref Ref, now time.Time) (Standings, error) {
	s, err := g.Standings(ctx, ref, now)
	if err != nil || s.Unlisted == 0 {
		return s, err
	}
	return record.Read(ctx, g.db, ref.Space, func(in *record.View) (Standings, error) {
		whole, _ := loadWhole(in, s.Round.ID)
		return whole, nil
	})
}

func (g *Game) standings(ctx context.Context, ref Ref, now time.Time, limit int) (Standings, error) {
	unfiled := false
	read := func(in *record.View) (Standings, error) {
		var r Round
		if in.Load(headName(ref.Table), &r) && (ref.ID == "" || ref.ID == r.ID) {
			if r.EndedBy(now) && !r.Closed() {
				r.Ended = r.timeUp()
			}
			unfiled = r.Closed() && !now.Before(r.Closes())
			if r.Closed() {
				return readSeats(in, r, batch), nil
			}
			return readSeats(in, r, limit), nil
		}
		s, ok := endedStandings(in, ref)
		if !ok {
			return s, ErrNoRound
		}
		var c closing
		if !s.Counting || !in.Load(closingName(s.Round.ID), &c) || c.Large {
			return s, nil
		}
		unfiled = !c.due(now).After(now)
		if !unfiled {
			s = readSeats(in, c.Round, batch)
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
