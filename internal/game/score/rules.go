package score

import (
	"leapfrog/internal/game"
	"leapfrog/internal/record"
)

const (
	// MaxPoints is what a win in par earns.
	MaxPoints = 10
	// RacesPerDay is how many fresh races a day earn a player points.
	RacesPerDay = 3
)

// Rules are how play is scored.
type Rules struct{}

// Enter implements [game.Scorer].
func (Rules) Enter(tx *record.Tx, user string) {
	m := loadMember(tx.View, user)
	if !game.IsMember(tx.View, user) {
		m.Barred = isBarred(tx.View, user)
	}
	m.save(tx)
}

// Join implements [game.Scorer].
func (Rules) Join(tx *record.Tx, c game.Caller, b *game.Board) {
	b.Seat.Barred = loadMember(tx.View, c.User).Barred && barrable(b.Round)
	Total(tx, b.Round, b.Seat.Standing)
	switch format := b.Round.Format(); {
	case format.Rationed:
		countRace(tx, c, b)
	case format.Points: // after a move to the east, the server's day is later than the daily's own
		b.Seat.PointsDay = max(b.Round.Day, game.LoadSettings(tx.View).Day(c.Time))
	}
}

// Credit implements [game.Scorer]. The seat remembers what it has earned,
// so only the difference is added.
func (Rules) Credit(tx *record.Tx, b *game.Board) {
	r, s := b.Round, &b.Seat
	m := loadMember(tx.View, s.Player)
	if points := points(r.Puzzle, s.Best); s.PointsDay != "" && points > s.Points && !s.Void() {
		m.addPoints(tx, s.PointsDay, points-s.Points)
		s.Points = points
	}
	m.offerBest(r, *s)
	Total(tx, r, s.Standing)
	if r.Format().Streak && s.Best.Help != game.Unranked {
		m.Streak.extend(tx.View, r, s.Best.At)
		b.Streak = m.Streak.Days
	}
	m.save(tx)
}

// points is MaxPoints at par, one fewer for each move over, and at least one.
func points(p game.Puzzle, f game.Finish) int {
	if f.Help != game.Unassisted {
		return 0
	}
	return min(MaxPoints, max(1, MaxPoints-(p.Count(f)-p.Par)))
}

// Streak implements [game.Scorer].
func (Rules) Streak(in *record.View, r game.Round, user string) int {
	if streak := loadMember(in, user).Streak; streak.Through == r.Day {
		return streak.Days
	}
	return 0
}
