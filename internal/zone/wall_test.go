package zone_test

import (
	"testing"
	"time"

	"leapfrog/internal/zone"
)

func TestAMomentIsTheFirstThatTheClocksShow(t *testing.T) {
	for _, c := range []struct{ zone, wall, utc string }{
		{"America/New_York", "2027-03-13 02:37:00", "2027-03-13 07:37:00"},
		{"America/New_York", "2027-03-14 02:37:00", "2027-03-14 07:00:00"}, // skipped
		{"America/New_York", "2027-03-14 03:05:00", "2027-03-14 07:05:00"},
		{"America/New_York", "2027-11-07 01:37:00", "2027-11-07 05:37:00"}, // shown twice
		{"Australia/Lord_Howe", "2027-10-03 02:10:00", "2027-10-02 15:30:00"},
		{"Asia/Kathmandu", "2028-12-31 18:01:00", "2028-12-31 12:16:00"},
	} {
		place, _ := zone.Load(c.zone)
		wall, _ := time.Parse(time.DateTime, c.wall)
		if got := zone.Moment(wall, place).Format(time.DateTime); got != c.utc {
			t.Errorf("%s in %s is %s UTC, want %s", c.wall, c.zone, got, c.utc)
		}
	}
}
