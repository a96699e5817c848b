package commands

import (
	"strings"
	"testing"
	"time"
)

func TestStartsAsPeopleTypeThem(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, 3, 27, 13, 0, 0, 0, berlin) // a Friday, two days before the clocks change
	for typed, want := range map[string]string{
		"": "03-27 13:00", " Now ": "03-27 13:00", "18:00": "03-27 18:00", "9:30": "03-28 09:30", "6pm": "03-27 18:00", "12 AM": "03-28 00:00",
		"１８：００": "03-27 18:00", "18h30": "03-27 18:30", "fri 12:00": "04-03 12:00", "Sunday at 6:30 pm": "03-29 18:30", "tomorrow 18:00": "03-28 18:00",
		"2026-12-31 18:00": "12-31 18:00", "2026/4/3T7:05": "04-03 07:05", "<t:1775000000:F>": "04-01 01:33",
		"3/4 18:00": "cannot read", "18": "cannot read", "25:00": "cannot read", "13pm": "cannot read", "2026-02-30 18:00": "cannot read", "soon 18:00": "cannot read",
		"today 9:00": "has passed", "2025-12-31 18:00": "has passed", "2027-12-31 18:00": "a year away",
	} {
		start, err := readStart(typed, now, berlin)
		got := start.In(berlin).Format("01-02 15:04")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
