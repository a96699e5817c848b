package commands

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"leapfrog/commands/internal/view"
)

var (
	stampPattern = regexp.MustCompile(`^<t:(\d{1,11})(?::\w)?>$`)
	// A day, then a time of day. Dates are year first, as 3/4 is two different days.
	startPattern = regexp.MustCompile(`^(?:(\d{4})[-/.](\d\d?)[-/.](\d\d?)[t, ]+|([a-z]+)[, ]+)?(?:at )?(\d\d?)(?:[:.h](\d\d))? ?(am|pm)?$`)
)

// readStart reads when an event is to start, by the server's clocks: "18:00",
// "fri 6pm", "2026-12-31 18:00", or one of Discord's own time stamps.
func readStart(typed string, now time.Time, place *time.Location) (time.Time, error) {
	typed = strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(typed))), " ")
	if typed == "" || typed == "now" {
		return now, nil
	}
	start, ok := readLocalTime(typed, now.In(place))
	if stamp := stampPattern.FindStringSubmatch(typed); stamp != nil {
		start, ok = time.Unix(int64(digits(stamp[1])), 0), true
	}
	switch {
	case !ok:
		return now, view.Refuse("refuse.startUnread")
	case start.Before(now.Truncate(time.Minute)):
		return now, view.Refuse("refuse.startPast")
	case start.After(now.AddDate(1, 0, 0)):
		return now, view.Refuse("refuse.startFar")
	}
	return start.UTC(), nil
}

func readLocalTime(typed string, now time.Time) (time.Time, bool) {
	m := startPattern.FindStringSubmatch(typed)
	if m == nil {
		return now, false
	}
	dayName, hour, minute, half := m[4], digits(m[5]), digits(m[6]), m[7]
	if hour > 23 || minute > 59 || half != "" && (hour < 1 || hour > 12) || half == "" && m[6] == "" {
		return now, false
	}
	switch half {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	if m[1] != "" {
		t := time.Date(digits(m[1]), time.Month(digits(m[2])), digits(m[3]), hour, minute, 0, 0, now.Location())
		return t, int(t.Month()) == digits(m[2]) && t.Day() == digits(m[3])
	}
	for days := range 8 {
		t := time.Date(now.Year(), now.Month(), now.Day()+days, hour, minute, 0, 0, now.Location())
		onWeekday := len(dayName) >= 3 && strings.HasPrefix(strings.ToLower(t.Weekday().String()), dayName)
		if dayName == "today" || dayName == "tomorrow" && days == 1 || (dayName == "" || dayName == "at" || onWeekday) && t.After(now) {
			return t, true
		}
	}
	return now, false
}

// digits reads what a pattern has matched as digits, or 0 for nothing.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
