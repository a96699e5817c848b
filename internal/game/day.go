package game

import (
	"errors"
	"time"

	"leapfrog/internal/record"
)

// A Day is a date in a server's calendar, such as "2026-12-25". Days sort as text.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Date returns midnight UTC of the day, or zero if d is not a date.
func (d Day) Date() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

func (d Day) add(days int) Day { return dayOf(d.Date().AddDate(0, 0, days)) }

// Settings are a server's choices for its daily. The zero value turns the day
// at midnight UTC and posts nothing.
type Settings struct {
	Channel string `json:"channel,omitempty"`
	Hour    int    `json:"hour,omitempty"`
	Zone    string `json:"zone,omitempty"` // an IANA name
}

// Check implements [record.Value].
func (s *Settings) Check() error {
	if s.Hour < 0 || s.Hour > 23 {
		return errors.New("the hour must be from 0 to 23")
	}
	_, err := time.LoadLocation(s.Zone)
	return err
}

func loadSettings(tx *record.Tx) Settings {
	var s Settings
	if !tx.Load(settingsName, &s) {
		return Settings{}
	}
	return s
}

func (s Settings) location() *time.Location {
	if zone, err := time.LoadLocation(s.Zone); err == nil {
		return zone
	}
	return time.UTC
}

// Day returns the server's day at a moment.
func (s Settings) Day(now time.Time) Day {
	day := dayOf(now.In(s.location()))
	if now.Before(s.Turn(day)) {
		return day.add(-1)
	}
	return day
}

// Turn returns when a day begins: the first moment that the server's clocks
// show its hour or later. Daylight saving can skip that hour or show it twice,
// and time.Date promises nothing in either case, so this walks up to it.
func (s Settings) Turn(d Day) time.Time {
	zone := s.location()
	wall := d.Date().Add(time.Duration(s.Hour) * time.Hour)
	for t := wall.Add(-15 * time.Hour); ; t = t.Add(15 * time.Minute) { // every zone is a whole number of quarter hours, under 15 ahead
		if _, offset := t.In(zone).Zone(); !t.Add(time.Duration(offset) * time.Second).Before(wall) {
			return t
		}
	}
}
