package game

import (
	"cmp"
	"slices"
	"time"
)

// Compare orders finishes from best to worst.
func (f Finish) Compare(g Finish) int {
	return cmp.Or(cmp.Compare(f.Help, g.Help), cmp.Compare(f.Moves, g.Moves), cmp.Compare(f.Played, g.Played))
}

// Count returns the figure of a finish that is held against par: its moves,
// or every move played where all wins are equally long.
func (p Puzzle) Count(f Finish) int {
	if p.Start.FixedLength() {
		return f.Played
	}
	return f.Moves
}

// Took returns how long a win took, or 0 if that was not recorded.
func (r Round) Took(f Finish) time.Duration {
	if r.Format().SameStart {
		return f.At.Truncate(time.Millisecond).Sub(r.Opens.Truncate(time.Millisecond))
	}
	return f.Took
}

// tier orders the groups of a table: ranked wins, other wins, those still
// playing, and last whatever a manager voided.
func (s Standing) tier() int {
	switch {
	case s.Void():
		return 3
	case !s.Finished():
		return 2
	case s.Best.Help == Unranked:
		return 1
	}
	return 0
}

// Clean reports whether the best finish is an unassisted win that stands.
func (s Standing) Clean() bool { return s.tier() == 0 && s.Best.Help == Unassisted }

// order returns what a standing is ranked by, the lowest first. Equal ones share a rank.
func (r Round) order(s Standing) [5]int64 {
	if !s.Finished() {
		return [...]int64{int64(s.tier()), int64(Unranked) + 1, int64(s.Remaining), int64(MaxLine - s.Length), 0}
	}
	var took time.Duration
	if r.Format().TieByTime {
		took = max(0, r.Took(s.Best))
	}
	return [...]int64{int64(s.tier()), int64(s.Best.Help), int64(s.Best.Moves), int64(s.Best.Played), took.Milliseconds()}
}

func (r Round) compare(a, b Standing) int {
	first, second := r.order(a), r.order(b)
	return slices.Compare(first[:], second[:])
}

// Standings are a round as everyone may see it: a row for each board, best
// first, and none of the moves. Of a crowd, they hold only some rows.
type Standings struct {
	Round    Round
	Rows     []Standing
	Skipped  int    // the rows above those, which were not read
	Unlisted int    // and the rows below them
	Counting bool   // the round has ended, and its rows are still being gathered
	Shown    string // see [Game.SetShown]

	sharing int // how many of the skipped rows share the first row's rank
}

// Size returns how many rows there are, read or not.
func (s Standings) Size() int { return s.Skipped + len(s.Rows) + s.Unlisted }

func newStandings(r Round, rows []Standing) Standings {
	s := Standings{Round: r, Rows: rows}
	s.sort()
	return s
}

func (s *Standings) sort() {
	slices.SortStableFunc(s.Rows, func(a, b Standing) int {
		return cmp.Or(s.Round.compare(a, b), a.Best.At.Compare(b.Best.At))
	})
}

// Ranks returns the rank of each row, from 1, or 0 where it has none.
func (s Standings) Ranks() []int {
	ranks := make([]int, len(s.Rows))
	for i, row := range s.Rows {
		switch {
		case !s.Round.Ranked() || row.tier() > 0:
		case i > 0 && s.Round.compare(s.Rows[i-1], row) == 0:
			ranks[i] = ranks[i-1]
		case i == 0:
			ranks[i] = s.Skipped - s.sharing + 1
		default:
			ranks[i] = s.Skipped + i + 1
		}
	}
	return ranks
}

// Leader returns the first row, if it holds a win that counts.
func (s Standings) Leader() (Standing, bool) {
	if len(s.Rows) == 0 || !s.Rows[0].Finished() || s.Rows[0].Void() {
		return Standing{}, false
	}
	return s.Rows[0], true
}

// Active returns the time of the round's last start, join or move.
func (s Standings) Active() time.Time {
	last := s.Round.Opens
	for _, row := range s.Rows {
		last = later(last, row.Active)
	}
	return last
}

func later(a, b time.Time) time.Time {
	if a.Before(b) {
		return b
	}
	return a
}

// Users lists everyone who has joined.
func (s Standings) Users() []string { return s.users(func(Standing) bool { return true }) }

// Only reports whether a user is the only one who has joined.
func (s Standings) Only(user string) bool { return slices.Equal(s.Users(), []string{user}) }

// Playing lists those whose boards do not show a win.
func (s Standings) Playing() []string { return s.users(func(row Standing) bool { return !row.Won }) }

func (s Standings) users(keep func(Standing) bool) []string {
	var users []string
	for _, row := range s.Rows {
		if keep(row) {
			users = append(users, row.Users()...)
		}
	}
	return users
}

// Winner returns who won a duel, if anyone did.
func (s Standings) Winner() (string, bool) {
	ranks := s.Ranks()
	if s.Undecided() || len(ranks) == 0 || ranks[0] != 1 || len(ranks) > 1 && ranks[1] == 1 {
		return "", false
	}
	return s.Rows[0].Player, true
}

// Undecided reports whether an outage kept one of a duel's players from finishing.
func (s Standings) Undecided() bool {
	return s.Round.Ended.Outage && s.Round.Format().Tallied && slices.ContainsFunc(s.Rows, func(row Standing) bool { return !row.Finished() })
}

// A Medal is a place from 1 to 3, for an unassisted win for points in a round
// that somebody else played too.
type Medal struct {
	Player string
	Place  int
}

func isMedal(rank int) bool { return rank >= 1 && rank <= 3 }

func (s Standings) medals() []Medal {
	var medals []Medal
	for i, rank := range s.Ranks() {
		if row := s.Rows[i]; isMedal(rank) && row.Points > 0 && row.Player != "" && s.Size() > 1 {
			medals = append(medals, Medal{row.Player, rank})
		}
	}
	return medals
}
