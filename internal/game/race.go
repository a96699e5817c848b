package game

import "leapfrog/internal/record"

// countRace has a race earn points if it is among the player's first of the day.
func countRace(tx *record.Tx, c Caller, b *Board) {
	m := loadMember(tx.View, c.User)
	if today := loadSettings(tx.View).Day(c.Time); today > m.RaceDay {
		m.RaceDay, m.Races = today, 0
	}
	if m.Races < RacesPerDay {
		m.Races++
		b.Seat.PointsDay = m.RaceDay
	}
	m.save(tx)
}

// refundRace gives back the day's race that a seat took, if it took one.
func refundRace(tx *record.Tx, s Seat) {
	if s.PointsDay == "" {
		return
	}
	if m := loadMember(tx.View, s.Player); s.PointsDay == m.RaceDay {
		m.Races--
		m.save(tx)
	}
}
