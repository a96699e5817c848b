package game

import (
	"testing"
	"time"
)

func TestTurnAcrossDaylightSaving(t *testing.T) {
	for _, c := range []struct {
		why  string
		s    Settings
		day  Day
		want string
	}{
		{"the default", Settings{}, "2026-03-08", "2026-03-08T00:00:00Z"},
		{"winter", Settings{Hour: 9, Zone: "America/New_York"}, "2026-03-07", "2026-03-07T14:00:00Z"},
		{"summer", Settings{Hour: 9, Zone: "America/New_York"}, "2026-03-08", "2026-03-08T13:00:00Z"},
		{"a skipped hour", Settings{Hour: 2, Zone: "America/New_York"}, "2026-03-08", "2026-03-08T07:00:00Z"},
		{"a repeated hour", Settings{Hour: 1, Zone: "America/New_York"}, "2026-11-01", "2026-11-01T05:00:00Z"},
		{"a skipped midnight", Settings{Zone: "America/Santiago"}, "2026-09-06", "2026-09-06T04:00:00Z"},
		{"a quarter-hour zone", Settings{Zone: "Asia/Kathmandu"}, "2026-01-02", "2026-01-01T18:15:00Z"},
		{"the furthest ahead", Settings{Zone: "Pacific/Kiritimati"}, "2026-01-02", "2026-01-01T10:00:00Z"},
	} {
		if got := c.s.Turn(c.day).Format(time.RFC3339); got != c.want {
			t.Errorf("%s: %s turns at %s, want %s", c.why, c.day, got, c.want)
		}
	}
}

func TestEveryMomentIsInOneDay(t *testing.T) {
	for _, zone := range []string{"Europe/London", "America/Santiago", "Australia/Lord_Howe", "America/Havana"} {
		for _, hour := range []int{0, 1, 2, 23} {
			s := Settings{Hour: hour, Zone: zone}
			for day := Day("2026-01-01"); day < "2027-01-01"; day = day.Add(1) {
				turn := s.Turn(day)
				if s.Day(turn) != day || s.Day(turn.Add(-time.Second)) != day.Add(-1) || s.Day(turn.Add(70*time.Minute)) != day {
					t.Fatalf("%+v: %s does not begin at %v", s, day, turn)
				}
			}
		}
	}
}
