package contest

import (
	"strings"
	"testing"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/zone"
)

func TestAWeeklyEventKeepsItsTime(t *testing.T) {
	const newYork = "America/New_York"
	wall := time.Date(2027, 3, 7, 2, 30, 0, 0, time.UTC) // a week before the clocks skip that hour
	place, _ := zone.Load(newYork)
	starts := zone.Moment(wall, place)
	for name, c := range map[string]struct {
		Event
		server, want string
	}{
		"as typed":                  {Event{Starts: starts, Wall: wall}, newYork, "03:00 02:30 02:30"},
		"in the zone typed":         {Event{Starts: starts, Wall: wall, Zone: newYork}, "Europe/Berlin", "03:00 02:30 02:30"},
		"stored with no typed time": {Event{Starts: starts}, newYork, "03:00 02:30 02:30"},
		"typed in a skipped hour":   {Event{Starts: zone.Moment(wall.Add(week), place), Wall: wall.Add(week)}, newYork, "02:30 02:30 02:30"},
		"after a change of zone":    {Event{Starts: starts, Wall: wall}, "UTC", "03:30 03:30 03:30"},
	} {
		var got []string
		for range 3 {
			c.advance(game.Settings{Zone: c.server})
			got = append(got, c.Starts.In(place).Format("15:04"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: it runs at %v in New York, want %s", name, got, c.want)
		}
	}
}
