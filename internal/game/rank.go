package game

import (
	"cmp"
	"slices"
)

const (
	// MaxPoints is what a win in par earns.
	MaxPoints = 10
	// RacesPerDay is how many fresh races a day earn a player points.
	RacesPerDay = 3
)

func (f Finish) compare(g Finish) int {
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

// points is MaxPoints at par, one fewer for each move over, and at least one.
func (p Puzzle) points(f Finish) int {
	if f.Help != Unassisted {
		return 0
	}
	return min(MaxPoints, max(1, MaxPoints-(p.Count(f)-p.Par)))
}

// tier orders the groups of a table: ranked wins, other wins, those still
// playing, and last whatever a moderator struck.
func (s Standing) tier() int {
	switch {
	case s.Struck:
		return 3
	case !s.Finished():
		return 2
	case s.Best.Help == Unranked:
		return 1
	}
	return 0
}

// compare returns 0 for standings that share a rank.
func (r Round) compare(a, b Standing) int {
	if order := cmp.Compare(a.tier(), b.tier()); order != 0 {
		return order
	}
	if !a.Finished() {
		return cmp.Or(cmp.Compare(a.Remaining, b.Remaining), cmp.Compare(b.Length, a.Length))
	}
	order := a.Best.compare(b.Best)
	if order == 0 && r.Origin == Fresh {
		return a.Best.At.Compare(b.Best.At)
	}
	return order
}

// A View is a round as everyone may see it: its standings, best first, and
// none of the moves. An ended round is archived in this form.
type View struct {
	Round     Round      `json:"round"`
	Standings []Standing `json:"standings,omitempty"`
}

// Check implements [record.Value].
func (v *View) Check() error {
	for _, s := range v.Standings {
		if err := s.check(); err != nil {
			return err
		}
	}
	return v.Round.Check()
}

func newView(r Round, seats []Seat) View {
	v := View{Round: r}
	for _, s := range seats {
		if s.Round == r.ID {
			v.Standings = append(v.Standings, s.Standing)
		}
	}
	v.sort()
	return v
}

func (v *View) sort() {
	slices.SortStableFunc(v.Standings, func(a, b Standing) int {
		return cmp.Or(v.Round.compare(a, b), a.Best.At.Compare(b.Best.At))
	})
}

// Ranks returns the rank of each standing, from 1, or 0 where it has none.
func (v View) Ranks() []int {
	ranks := make([]int, len(v.Standings))
	for i, s := range v.Standings {
		switch {
		case !v.Round.Ranked() || s.tier() > 0:
		case i > 0 && v.Round.compare(v.Standings[i-1], s) == 0:
			ranks[i] = ranks[i-1]
		default:
			ranks[i] = i + 1
		}
	}
	return ranks
}

// medals returns the place, 1 to 3, of each player who earned a medal: an
// unassisted win for points, in a round that somebody else played too.
func (v View) medals() map[string]int {
	medals := map[string]int{}
	for i, rank := range v.Ranks() {
		if s := v.Standings[i]; rank >= 1 && rank <= 3 && s.Points > 0 && s.Player != "" && len(v.Standings) > 1 {
			medals[s.Player] = rank
		}
	}
	return medals
}

// Users lists everyone who has joined.
func (v View) Users() []string { return v.users(func(Standing) bool { return true }) }

// Playing lists those whose boards do not show a win.
func (v View) Playing() []string { return v.users(func(s Standing) bool { return !s.Won }) }

func (v View) users(keep func(Standing) bool) []string {
	var users []string
	for _, s := range v.Standings {
		if keep(s) {
			users = append(users, s.Users()...)
		}
	}
	return users
}
