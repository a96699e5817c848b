// Package when reads when something is to start, as people type it in the
// catalogue's languages: "6pm friday", "morgen um 8:30", "2d1h20m", "8pm EST".
//
// One grammar serves every language, and the catalogue supplies its words. It
// finds every reading of a text, so that an ambiguous one is never guessed at.
package when

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"

	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

// maxTyped is far above the length of any start, in bytes.
const maxTyped = 200

// A Start is one reading of a text.
type Start struct {
	At time.Time
	// Wall is the date and time as typed, written in UTC. The clocks show it at
	// At, unless they skip it.
	Wall time.Time
	// Zone is the zone that was typed, if that is not the reader's.
	Zone string
}

// A Reader reads for one person, at one moment.
type Reader struct {
	Voice  *words.Voice // the language to try first, and to answer in
	Locale string       // such as "en-GB", for the order of day and month
	Zone   string       // as package zone stores it; empty if none has been set
	Now    time.Time
}

// Read returns the only start that typed can mean. No text means now. An error
// is a [*words.Error].
func (r Reader) Read(typed string) (Start, error) {
	starts, err := r.Readings(typed)
	if err != nil {
		return Start{}, err
	}
	if len(starts) > 1 {
		var shown []string
		for _, s := range starts {
			shown = append(shown, "`"+r.Show(s)+"`")
		}
		return Start{}, words.Fail("when.ambiguous", words.Or("Readings", shown))
	}
	return starts[0], nil
}

// Readings returns each start within the coming year that typed can mean, or
// an error if there is none.
func (r Reader) Readings(typed string) ([]Start, error) {
	if len(typed) > maxTyped {
		return nil, errUnread
	}
	typed, _, _ = strings.Cut(typed, noteBreak)
	all, err := r.anyLanguage(fold(typed))
	var starts []Start
	for _, s := range all {
		switch {
		case s.At.Before(r.Now.Truncate(time.Minute)):
			err = words.Fail("when.past", words.Text("Start", "`"+r.Show(s)+"`"))
		case s.At.After(r.Now.AddDate(1, 0, 0)):
			err = errFar
		case !slices.ContainsFunc(starts, func(old Start) bool { return old.At.Equal(s.At) }):
			starts = append(starts, s)
		}
	}
	if starts == nil {
		return nil, err
	}
	return starts, nil
}

var stampPattern = regexp.MustCompile(`^<t:(\d{1,11})(?::\w)?>$`)

// anyLanguage reads text in the first language that makes sense of it. English
// words may be mixed with any other's.
func (r Reader) anyLanguage(text string) ([]Start, error) {
	if text == "" {
		return []Start{r.calendar(r.Zone).at(r.Now)}, nil
	}
	if stamp := stampPattern.FindStringSubmatch(text); stamp != nil {
		seconds, _ := strconv.ParseInt(stamp[1], 10, 64) // the pattern has checked it
		return []Start{r.calendar(r.Zone).at(time.Unix(seconds, 0))}, nil
	}
	cuts, fault := r.cuts(text), errUnread
	for _, code := range append([]string{r.Voice.Language()}, words.BuiltIn().Languages()...) {
		known := newLexicon(words.BuiltIn().Voice(code), words.English())
		for _, cut := range cuts {
			starts, err := r.inZones(parses(known.tokens(cut.text)), cut.zones)
			if err == nil {
				return starts, nil
			}
			if errors.Is(fault, errUnread) {
				fault = err
			}
		}
	}
	return nil, fault
}

func (r Reader) inZones(all []parse, zones []string) ([]Start, error) {
	var starts []Start
	for _, name := range zones {
		some, err := r.calendar(name).starts(all)
		if err != nil {
			return nil, err
		}
		for _, s := range some {
			if zone.Show(name) != zone.Show(r.Zone) {
				s.Zone = name
			}
			starts = append(starts, s)
		}
	}
	return starts, nil
}

// A cut is a text less the name of a zone at its end, with the zones of that name.
type cut struct {
	text  string
	zones []string
}

// zoneStart matches what may come just before the name of a zone.
var zoneStart = regexp.MustCompile(`(?: in)? \(?\pL|\(\pL|\d[z+]| [+-]|:\d\d-`)

// cuts lists the ways to take a zone off the end of text, starting with none.
func (r Reader) cuts(text string) []cut {
	cuts := []cut{{text, []string{r.Zone}}}
	for _, at := range zoneStart.FindAllStringIndex(text, -1) {
		before := strings.TrimRightFunc(text[:at[1]], func(r rune) bool { return !strings.ContainsRune(" (0123456789", r) })
		name, err := zone.Find(strings.Trim(text[len(before):], "()"))
		zones := []string{name}
		if several, ok := errors.AsType[*zone.Ambiguous](err); ok {
			zones = several.Choices
		} else if err != nil {
			continue
		}
		if slices.Contains(zones, r.Zone) { // CST in Chicago is Chicago's
			zones = []string{r.Zone}
		}
		cuts = append(cuts, cut{strings.TrimSuffix(strings.TrimSpace(before), " in"), zones})
	}
	return cuts
}

func (r Reader) calendar(name string) calendar {
	place, err := zone.Load(name)
	if err != nil {
		place = time.UTC // as the server's day does
	}
	locale, _, _ := strings.Cut(r.Locale, ".")
	tag := language.Make(locale)
	base, _ := tag.Base()
	region, _ := tag.Region()
	english := base.String() == "en"
	return calendar{
		now: r.Now, place: place, twelveHour: english,
		monthFirst: english && region.String() == "US" || slices.Contains([]string{"ja", "ko", "zh", "hu", "lt"}, base.String()),
	}
}

// Show writes a start in full, with its zone, in a form that [Reader.Read] reads.
func (r Reader) Show(s Start) string {
	name := cmp.Or(s.Zone, r.Zone)
	weekdays := strings.Split(r.Voice.Say(classes["weekday"]), ";")
	weekday, _, _ := strings.Cut(weekdays[s.Wall.Weekday()], ",")
	return r.Voice.Say("when.full", words.Text("Weekday", strings.TrimSpace(weekday)), words.Text("Date", r.Voice.Date(s.Wall)),
		words.Int("Year", s.Wall.Year()), words.Text("Time", s.Wall.Format("15:04")), words.Text("Zone", zone.Show(name)))
}

// noteBreak stands before a note, which is not read.
const noteBreak = " · "

// Label is [Reader.Show], with a note if UTC was taken for want of a zone.
func (r Reader) Label(s Start) string {
	if r.Zone == "" && s.Zone == "" {
		return r.Show(s) + noteBreak + r.Voice.Say("when.noZone")
	}
	return r.Show(s)
}
