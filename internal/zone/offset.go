package zone

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// An offset is how many minutes a clock is ahead of UTC.
type offset int

const hour offset = 60

// valid reports whether the search for a day's turn, which steps by quarter
// hours from 15 hours before, can find it at this offset.
func (o offset) valid() bool { return o%15 == 0 && max(o, -o) < 15*hour }

// String writes "UTC", "UTC-3" or "UTC+5:30".
func (o offset) String() string {
	sign := "+"
	if o < 0 {
		sign, o = "-", -o
	}
	switch {
	case o == 0:
		return utc
	case o%hour == 0:
		return fmt.Sprintf("UTC%s%d", sign, int(o/hour))
	}
	return fmt.Sprintf("UTC%s%d:%02d", sign, int(o/hour), int(o%hour))
}

// name returns the name to store: IANA's, if it has one.
func (o offset) name() string {
	if o != 0 && o%hour == 0 && o >= -12*hour {
		return fmt.Sprintf("Etc/GMT%+d", int(-o/hour))
	}
	return o.String()
}

// storedOffset returns the offset of a stored name that is no more than one.
func storedOffset(name string) (offset, bool) {
	switch strings.TrimPrefix(name, "Etc/") {
	case "", utc, "UCT", "Universal", "Zulu", "Greenwich", "GMT", "GMT0", "GMT+0", "GMT-0":
		return 0, true
	case "EST":
		return -5 * hour, true
	case "MST":
		return -7 * hour, true
	case "HST":
		return -10 * hour, true
	}
	o, ok := readOffset(strings.ToLower(strings.TrimPrefix(name, "Etc/")))
	if strings.HasPrefix(name, "Etc/") {
		o = -o
	}
	return o, ok && o.valid() && o.name() == name
}

// offsetForm matches a sign, hours, and minutes with what stands before them.
var offsetForm = regexp.MustCompile(`^\(? ?(?:utc|gmt|ut)? ?([+±-]?) ?(\d\d??)(?: ?([:.,h ]?) ?(\d\d)|[.,](\d))? ?(?:h|hrs?|hours?)? ?(?:utc|gmt)? ?\)?$`)

// readOffset reads "utc+2", "gmt-03:30", "+0545" or "utc+5.5". The result need
// not be valid.
func readOffset(text string) (offset, bool) {
	match := offsetForm.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	number := func(digits string) offset {
		n, _ := strconv.Atoi(digits) // at most two digits, or none for 0
		return offset(n)
	}
	sign, hours, mark, minutes, tenths := match[1], number(match[2]), match[3], number(match[4]), number(match[5])
	// 5.30 and 5.50 are both half past: no quarter hour can be read both ways.
	if (mark == "." || mark == ",") && minutes%25 == 0 {
		minutes = minutes * hour / 100
	}
	o := hours*hour + minutes + tenths*hour/10
	if sign == "-" {
		o = -o
	}
	return o, minutes < hour && (sign != "±" || o == 0)
}
