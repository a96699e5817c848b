package score

import (
	"context"
	"fmt"
	"path"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// A Match is one holding of an event: its legs, ranked together.
type Match struct {
	Round    game.Round // the first leg
	Rows     []MatchRow
	Skipped  int // the rows above those, which were not read
	Unlisted int // and the rows below them
	Own      MatchRow
	OwnPlace int // from 1, or 0 if the reader is not in the match
}

// A MatchRow sums one player's unassisted wins in a match. Each is a record,
// named so that the best sorts first.
type MatchRow struct {
	Player  string        `json:"p,omitempty"` // empty once erased
	Solved  int           `json:"s,omitempty"`
	OverPar int           `json:"o,omitempty"`
	Played  int           `json:"n,omitempty"`
	Took    time.Duration `json:"k,omitempty"`
	Last    int64         `json:"t,omitempty"` // of their last win, in Unix milliseconds
}

// Check implements [record.Value].
func (*MatchRow) Check() error { return nil }

// The prefixes of the records of matches, in the order in which they can be deleted.
const (
	matchPrefix = "match/"
	totalPrefix = "total/"
)

// BulkPrefixes is [game.BulkPrefixes] for this package's records.
func BulkPrefixes() []string { return []string{matchPrefix, totalPrefix} }

func rowsOf(match string) store.Range { return store.Range{Prefix: matchPrefix + match + "/"} }

// name ends in the time of the last win and the player, so that there is always one winner.
func (m *MatchRow) name(match string) string {
	const belowPar = game.MaxLegs * game.MaxLine // as a par need not be proven
	return fmt.Sprintf("%s%d%010d%010d%011d%013d/%s", rowsOf(match).Prefix, game.MaxLegs-m.Solved, belowPar+m.OverPar, m.Played, m.Took.Milliseconds(), m.Last, m.Player)
}

// A total is what each leg that a player has opened adds to their row.
type total map[int]MatchRow

func (*total) Check() error { return nil }

func totalName(user, match string) string { return totalPrefix + user + "/" + match }

func (t *total) row(user string) *MatchRow {
	sum := MatchRow{Player: user}
	for _, leg := range *t {
		sum.Solved += leg.Solved
		sum.OverPar += leg.OverPar
		sum.Played += leg.Played
		sum.Took += leg.Took
		sum.Last = max(sum.Last, leg.Last)
	}
	return &sum
}

// Total keeps a player's row in a match true to their standing in one of its
// legs. For any other round it does nothing.
func Total(tx *record.Tx, leg game.Round, s game.Standing) {
	if !leg.Format().Summed {
		return
	}
	match, t := leg.In("").Lead().ID, total{}
	tx.Load(totalName(s.Player, match), &t)
	tx.Delete(t.row(s.Player).name(match))
	switch {
	case s.Barred:
		delete(t, leg.Leg())
	case s.Clean():
		t[leg.Leg()] = MatchRow{Solved: 1, OverPar: leg.Count(s.Best) - leg.Par, Played: s.Best.Played, Took: s.Best.Took, Last: s.Best.At.UnixMilli()}
	default:
		t[leg.Leg()] = MatchRow{}
	}
	if len(t) == 0 {
		tx.Delete(totalName(s.Player, match))
		return
	}
	row := t.row(s.Player)
	tx.Put(totalName(s.Player, match), &t)
	tx.Put(row.name(match), row)
}

// forgetTotals takes a player out of the live matches, and leaves a row with no name in the others.
func forgetTotals(tx *record.Tx, user string, now time.Time) {
	totals, _ := record.Page[total](tx.View, store.Range{Prefix: totalName(user, "")})
	for _, t := range totals {
		match, row := path.Base(t.Name), t.Value.row(user)
		tx.Watch(t.Name)
		tx.Delete(t.Name)
		tx.Delete(row.name(match))
		if r, found := game.Find(tx.View, game.Caller{}.Ref(match)); found && r.EndedBy(now) {
			row.Player = ""
			tx.Put(row.name(match)+game.Nobody(), row)
		}
	}
}

// Drop implements [game.Scorer].
func (Rules) Drop(tx *record.Tx, r game.Round) (more bool) {
	if !r.Format().Summed {
		return false
	}
	rows, next := record.Page[MatchRow](tx.View, store.Range{Prefix: rowsOf(r.ID).Prefix, Limit: 500})
	for _, row := range rows {
		tx.Delete(row.Name)
		tx.Delete(totalName(row.Value.Player, r.ID))
	}
	return next != ""
}

// Match returns n rows of the match that ref is a leg of, after the first few,
// and the row of a user if one is given. With n 0, it returns them all.
func (k *Book) Match(ctx context.Context, ref game.Ref, now time.Time, user string, first, n int) (Match, error) {
	ref = ref.Lead()
	return record.Read(ctx, k.db, ref.Space, func(in *record.View) (Match, error) {
		r, found := game.Find(in, ref)
		if !found {
			return Match{}, game.ErrNoRound
		}
		all := rowsOf(ref.ID)
		size := in.Count(all)
		m := Match{Round: r.AsOf(now), Skipped: min(first, size), Rows: record.List[MatchRow](in, store.Range{Prefix: all.Prefix, Skip: first, Limit: n})}
		m.Unlisted = max(0, size-m.Skipped-len(m.Rows))
		if t := (total{}); user != "" && in.Load(totalName(user, ref.ID), &t) {
			m.Own = *t.row(user)
			all.Before = m.Own.name(ref.ID)
			m.OwnPlace = 1 + in.Count(all)
		}
		return m, nil
	})
}

// Winner returns who leads the match, unless nobody has solved a puzzle.
func (m Match) Winner() string {
	if len(m.Rows) == 0 || m.Rows[0].Solved == 0 {
		return ""
	}
	return m.Rows[0].Player
}

// Winner is [Match.Winner] for the match with a first leg.
func Winner(in *record.View, lead string) string {
	return Match{Rows: record.List[MatchRow](in, store.Range{Prefix: rowsOf(lead).Prefix, Limit: 1})}.Winner()
}
