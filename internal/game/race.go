package game

import "leapfrog/internal/record"

// countRace has a race earn points if it is among the player's first of the day.
func countRace(tx *record.Tx, c Caller, b *Board) {
	m := loadMember(tx.View, c.User)
	if today := loadSettings(tx.View).Day(c.Time); today > m.RaceDay {
		m.RaceDay, m.Races = today, 0
	}
	if m.Races < RacesPerDay || m.Races-refundsDue(tx.View, m) < RacesPerDay {
		m.Races++
		b.Seat.PointsDay = m.RaceDay
	}
	m.save(tx)
}

// refundsDue counts the member's races of the day that have been called off,
// and that [refundRace] has yet to give back.
func refundsDue(in *record.View, m Member) (n int) {
	for _, h := range heldSeats(in, unfiledRounds(in), m.Player) {
		var c closing // loaded, as this very commit may be the one that calls it off
		if h.seat.PointsDay == m.RaceDay && in.Load(closingName(h.round.ID), &c) && c.Round.Hidden(c.Round.Ended.At) {
			n++
		}
	}
	return n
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
