package when

import (
	"errors"
	"slices"
	"time"

	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

const day = 24 * time.Hour

var (
	errUnread  = words.Fail("when.unread")
	errNoTime  = words.Fail("when.noTime")
	errWeekday = words.Fail("when.otherWeekday")
	errFar     = words.Fail("refuse.startFar")
)

// The groups of typed.morningAfternoonNight.
const (
	morning = iota
	afternoon
	night
)

// A calendar gives parses their meaning, in one zone and by one locale's habits.
type calendar struct {
	now        time.Time
	place      *time.Location
	monthFirst bool // 3/4 is in March
	twelveHour bool // 6:30 may be in the evening
}

func (p parse) isLength() bool { return p.has("#weeks", "#days", "#hours", "#minutes", "length") }

func (p parse) isClock() bool { return p.has("#hour", "noon") }

func (p parse) isDate() bool { return p.has("#day", "#first", "month", "#year") }

func (p parse) namesDay() bool { return p.isDate() || p.has("weekday", "ahead", "next") }

// starts returns what the parses of one text can mean.
func (c calendar) starts(all []parse) ([]Start, error) {
	var clocks, lengths, mixed []Start
	fault, clockIsSure := errUnread, false
	for _, p := range all {
		switch {
		case p.has("now"):
			if len(p) == 1 {
				return []Start{c.at(c.now)}, nil
			}
		case p.isLength() && p.namesDay(), !p.isLength() && p.has("fromNow"):
		case p.isLength() && !p.isClock():
			if !p.has("daypart") {
				lengths = append(lengths, c.after(p.length()))
			}
		case p.isLength(): // "in 2 days at 18:00"
			if p.has("fromNow") && p.length()%day == 0 {
				for _, t := range c.times(p) {
					mixed = append(mixed, c.showing(c.today().Add(p.length()+t)))
				}
			}
		default:
			starts, err := c.onTheClock(p)
			if err != nil && !errors.Is(err, errUnread) {
				fault = err
			}
			clocks = append(clocks, starts...)
			clockIsSure = clockIsSure || starts != nil && c.isSure(p["#hour"])
		}
	}
	switch {
	case clockIsSure:
		return clocks, nil
	case clocks != nil || lengths != nil:
		return append(lengths, clocks...), nil
	case mixed != nil:
		return mixed, nil
	}
	return nil, fault
}

// isSure reports whether an hour such as that of "20h30" is no length of time.
func (c calendar) isSure(hour filling) bool {
	return hour.digits == 2 && hour.n < 10 || hour.n < 24 && (hour.n > 12 || hour.n > 6 && !c.twelveHour)
}

func (c calendar) today() time.Time { return zone.Wall(c.now, c.place).Truncate(day) }

func (c calendar) at(t time.Time) Start { return Start{At: t.UTC(), Wall: zone.Wall(t, c.place)} }

func (c calendar) showing(wall time.Time) Start {
	return Start{At: zone.Moment(wall, c.place), Wall: wall}
}

func (p parse) length() time.Duration {
	minutes := (p["#weeks"].n*7+p["#days"].n)*24*60 + p["#hours"].n*60 + p["#tenths"].n*6 + p["#minutes"].n
	length := time.Duration(minutes) * time.Minute
	if named, ok := p["length"]; ok {
		length += []time.Duration{time.Hour / 2, time.Hour, day, 7 * day}[named.n]
	}
	if p.has("half") && !p.isClock() {
		if p["length"].n > 1 {
			return length * 3 / 2
		}
		length += time.Hour / 2
	}
	return length
}

func (c calendar) after(length time.Duration) Start {
	return c.at(c.now.Add(length).Truncate(time.Minute))
}

// times returns how long after midnight the time of day in p may be.
func (c calendar) times(p parse) []time.Duration {
	h, part := p["#hour"].n, p["daypart"].n
	hours := []int{h}
	switch {
	case p.count("#mm", "#minute", "half") > 1, p.has("noon") && p.has("#hour") && h != 12, h == 24 && p["#mm"].n+p["#minute"].n > 0:
		return nil
	case p.has("noon"):
		hours[0] = 12 + 12*p["noon"].n
	case !p.has("daypart"):
		// A time written like 06:30 or 10:30 is on the 24-hour clock everywhere.
		if c.twelveHour && 0 < h && h < 12 && (p["#hour"].digits == 1 || h > 9 && !p.has("#mm")) && !p.has("#iso") {
			hours = append(hours, h+12)
		}
	case part == morning && h > 12:
		return nil
	case part == morning:
		hours[0] %= 12
	case part == night && h%12 == 0:
		hours[0] = 24
	case part == night && h < 6: // "Friday night at 2" may be on Saturday
		hours = append(hours, h+24)
	case h < 12:
		hours[0] += 12
	}
	minute := p["#mm"].n + p["#minute"].n + 30*p.count("half")
	var times []time.Duration
	for _, h := range hours {
		times = append(times, time.Duration(h*60+minute)*time.Minute)
	}
	return times
}

// onTheClock returns the meanings of a time of day, with or without a day.
func (c calendar) onTheClock(p parse) ([]Start, error) {
	if !p.isClock() && p.namesDay() {
		return nil, errNoTime
	}
	if !p.isClock() || p.has("next") && (!p.has("weekday") || p.isDate()) || p.has("ahead") && p.isDate() {
		return nil, errUnread
	}
	var starts []Start
	for _, t := range c.times(p) {
		if !p.namesDay() {
			t %= day
		}
		days, err := c.days(p, t)
		if err != nil {
			return nil, err
		}
		for _, d := range days {
			if weekday, ok := p["weekday"]; ok && int(d.Weekday()) != weekday.n {
				return nil, errWeekday
			}
			starts = append(starts, c.showing(d.Add(t)))
		}
	}
	return starts, nil
}

// days returns the days that p may name, for a time of day t.
func (c calendar) days(p parse, t time.Duration) ([]time.Time, error) {
	d, weekday := c.today(), p["weekday"].n
	switch {
	case p.isDate():
		date, err := c.date(p)
		return []time.Time{date}, err
	case p.has("ahead"):
		return []time.Time{d.AddDate(0, 0, p["ahead"].n)}, nil
	case p.has("next"):
		// To some, "next Friday" is the coming one, and to others next week's.
		fromMonday := func(weekday int) int { return (weekday + 6) % 7 }
		thisWeeks := d.AddDate(0, 0, fromMonday(weekday)-fromMonday(int(d.Weekday())))
		days := []time.Time{thisWeeks.Add(7 * day)}
		if p["next"].n == 0 && thisWeeks.After(d) {
			days = slices.Insert(days, 0, thisWeeks)
		}
		return days, nil
	}
	for p.has("weekday") && int(d.Weekday()) != weekday || !c.showing(d.Add(t)).At.After(c.now) {
		d = d.Add(day)
	}
	return []time.Time{d}, nil
}

// date returns the date in p: the next such, if it lacks a year or a month.
func (c calendar) date(p parse) (time.Time, error) {
	if p.count("#day", "#first") != 1 || p.count("#month", "month", "#first") > 1 || p.count("#iso", "#year", "#yy") > 1 {
		return time.Time{}, errUnread
	}
	month, dayOfMonth := p["#month"].n+p["month"].n+p.count("month"), p["#day"].n
	if p.has("#first") {
		dayOfMonth, month = p["#first"].n, p["#second"].n
		if month > 12 || c.monthFirst && dayOfMonth <= 12 {
			dayOfMonth, month = month, dayOfMonth
		}
	}
	from, year := c.today(), p["#iso"].n+p["#year"].n+p["#yy"].n+2000*p.count("#yy")
	if year != 0 {
		from = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	for d := from; d.Before(from.AddDate(1, 0, 0)) && (year == 0 || month != 0); d = d.Add(day) {
		if d.Day() == dayOfMonth && (month == 0 || int(d.Month()) == month) {
			return d, nil
		}
	}
	return time.Time{}, errUnread
}
