package zone

import "time"

// Wall returns what a zone's clocks show at a moment, as that date and time in UTC.
func Wall(t time.Time, place *time.Location) time.Time {
	_, offset := t.In(place).Zone()
	return t.Add(time.Duration(offset) * time.Second).UTC()
}

// Moment undoes [Wall]: it returns the first moment at which a zone's clocks
// show wall or later. Daylight saving can skip a time or show it twice, and
// time.Date promises nothing in either case, so this walks up to it.
func Moment(wall time.Time, place *time.Location) time.Time {
	const step = 15 * time.Minute // every zone is a whole number of these, under 15 hours ahead
	quarter := wall.Truncate(step)
	t := quarter.Add(-15 * time.Hour)
	for Wall(t, place).Before(quarter) {
		t = t.Add(step)
	}
	return t.Add(max(0, wall.Sub(Wall(t, place))))
}
