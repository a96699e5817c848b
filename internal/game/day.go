package game

import (
	"errors"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/zone"
)

// A Day is a date in a server's calendar, such as "2026-12-25". Days sort as text.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Date returns midnight UTC of the day, or zero if d is not a date.
func (d Day) Date() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// Add returns a later day, or with a negative count an earlier one.
func (d Day) Add(days int) Day { return dayOf(d.Date().AddDate(0, 0, days)) }

// Settings are a server's choices for its daily. The zero value turns the day
// at midnight UTC and posts nothing.
type Settings struct {
	Channel string `json:"channel,omitempty"`
	Hour    int    `json:"hour,omitempty"`
	Zone    string `json:"zone,omitempty"` // as package zone names it
	// Floor is the day on which the hour or zone last changed. The calendar
	// never goes back past it, though a move to the west turns the clocks back.
	Floor   Day    `json:"floor,omitempty"`
	Role    string `json:"role,omitempty"`    // pinged with the daily
	OwnRole string `json:"ownRole,omitempty"` // the one that the bot made for that
}

// Check implements [record.Value].
func (s *Settings) Check() error {
	if s.Hour < 0 || s.Hour > 23 {
		return errors.New("the hour must be from 0 to 23")
	}
	_, err := zone.Load(s.Zone)
	return err
}

// LoadSettings returns a space's settings as they are stored.
func LoadSettings(in *record.View) Settings {
	var s Settings
	if !in.Load(settingsName, &s) {
		return Settings{}
	}
	return s
}

// Location returns the server's time zone.
func (s Settings) Location() *time.Location {
	if place, err := zone.Load(s.Zone); err == nil {
		return place
	}
	return time.UTC
}

// Day returns the server's day at a moment.
func (s Settings) Day(now time.Time) Day {
	day := dayOf(now.In(s.Location()))
	if now.Before(s.Turn(day)) {
		day = day.Add(-1)
	}
	return max(day, s.Floor)
}

// Turn returns when a day begins: the first moment that the server's clocks
// show its hour or later.
func (s Settings) Turn(d Day) time.Time {
	return zone.Moment(d.Date().Add(time.Duration(s.Hour)*time.Hour), s.Location())
}

// HandsOut reports whether members may give themselves the role that is pinged.
func (s Settings) HandsOut() bool { return s.Role != "" && s.Role == s.OwnRole }
