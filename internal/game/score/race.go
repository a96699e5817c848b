package score

import (
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

// countRace has a race earn points if it is among the player's first of the day.
func countRace(tx *record.Tx, c game.Caller, b *game.Board) {
	m := loadMember(tx.View, c.User)
	if today := game.LoadSettings(tx.View).Day(c.Time); today > m.RaceDay {
		m.RaceDay, m.Races = today, 0
	}
	if m.Races < RacesPerDay || m.Races-refundsDue(tx.View, m) < RacesPerDay {
		m.Races++
		b.Seat.PointsDay = m.RaceDay
	}
	m.save(tx)
}

// refundsDue counts the member's races of the day that have been called off,
// and that [Rules.Refund] has yet to give back.
func refundsDue(in *record.View, m Member) int {
	return len(slices.DeleteFunc(game.CalledOff(in, m.Player), func(s game.Seat) bool { return s.PointsDay != m.RaceDay }))
}

// Refund implements [game.Scorer]. It gives back the day's race that each seat took, if it took one.
func (Rules) Refund(tx *record.Tx, seats []game.Seat) {
	members := make([]store.Key, len(seats))
	for i, s := range seats {
		members[i] = tx.Key(game.MemberName(s.Player))
	}
	tx.Fetch(members...)
	for _, s := range seats {
		if m := loadMember(tx.View, s.Player); s.PointsDay != "" && s.PointsDay == m.RaceDay {
			m.Races--
			m.save(tx)
		}
	}
}
