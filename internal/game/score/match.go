package score

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"leapfrog/internal/game"
)

// A Match is one holding of an event: its legs, ranked together.
type Match struct {
	Round    game.Round // the first leg
	Rows     []MatchRow
	Counting bool // see [game.Standings]
}

// A MatchRow sums one player's unassisted wins in a match.
type MatchRow struct {
	Player  string // empty once erased
	Solved  int
	OverPar int
	Played  int
	Took    time.Duration
	Last    time.Time // of their last win
	key     string
}

// Match returns the standings of the match that ref is a leg of.
func (k *Book) Match(ctx context.Context, ref game.Ref, now time.Time) (Match, error) {
	first, err := k.game.AllStandings(ctx, ref.Lead(), now)
	if err != nil {
		return Match{}, err
	}
	m, rows := Match{Round: first.Round}, map[string]MatchRow{}
	for i, leg := range ref.Legs(first.Round.Legs) {
		s := first
		if i > 0 {
			s, err = k.game.AllStandings(ctx, leg, now)
			if err != nil {
				return Match{}, err
			}
		}
		m.Counting = m.Counting || s.Counting
		for _, row := range s.Rows {
			key := row.Player + "/" + row.Former
			if !row.Barred {
				rows[key] = rows[key].add(key, s.Round, row)
			}
		}
	}
	m.Rows = slices.SortedFunc(maps.Values(rows), func(a, b MatchRow) int {
		return cmp.Or(
			cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.OverPar, b.OverPar), cmp.Compare(a.Played, b.Played), cmp.Compare(a.Took, b.Took),
			a.Last.Compare(b.Last), cmp.Compare(a.key, b.key), // so that there is always one winner
		)
	})
	return m, nil
}

func (m MatchRow) add(key string, leg game.Round, s game.Standing) MatchRow {
	m.key, m.Player = key, s.Player
	if s.Clean() {
		m.Solved++
		m.OverPar += leg.Count(s.Best) - leg.Par
		m.Played += s.Best.Played
		m.Took += s.Best.Took
		if s.Best.At.After(m.Last) {
			m.Last = s.Best.At
		}
	}
	return m
}

// Winner returns who leads the match, unless nobody has solved a puzzle.
func (m Match) Winner() string {
	if len(m.Rows) == 0 || m.Rows[0].Solved == 0 {
		return ""
	}
	return m.Rows[0].Player
}
