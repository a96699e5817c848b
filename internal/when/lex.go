package when

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

// classes names the catalogue's lists of words for the [rules]. A list has
// groups with ";" between them, and a group has synonyms with "," between them.
var classes = map[string]words.ID{
	"weekday":  "typed.weekdays", // from Sunday; a group's first word is the one shown
	"month":    "typed.months",
	"ahead":    "typed.todayTomorrowDayAfter",
	"noon":     "typed.noonMidnight",
	"daypart":  "typed.morningAfternoonNight",
	"next":     "typed.nextNextWeek",
	"now":      "typed.now",
	"fromNow":  "typed.fromNow",
	"half":     "typed.halfPast",
	"length":   "typed.halfHourHourDayWeek",
	"_at":      "typed.at",
	"_oclock":  "typed.oclock",
	"_weeks":   "typed.weeks",
	"_days":    "typed.days",
	"_hours":   "typed.hours",
	"_minutes": "typed.minutes",
	"_th":      "typed.afterDay",
	"_filler":  "typed.fillers",
}

// A sense is one thing that a word may mean.
type sense struct {
	class string
	group int // from 0
}

// A lexicon holds the senses of folded words and phrases.
type lexicon map[string][]sense

func newLexicon(voices ...*words.Voice) lexicon {
	l := lexicon{}
	for _, v := range voices {
		for class, id := range classes {
			for group, synonyms := range strings.Split(v.Say(id), ";") {
				for word := range strings.SplitSeq(synonyms, ",") {
					word, s := fold(word), sense{class, group}
					if !slices.Contains(l[word], s) {
						l[word] = append(l[word], s)
					}
				}
			}
		}
	}
	return l
}

var innerMarks = strings.NewReplacer("'", " ", "’", " ", "、", ",", "。", ".", " - ", " ")

func fold(text string) string {
	return strings.Join(strings.Fields(innerMarks.Replace(zone.Fold(text))), " ")
}

// A token is a number, a word or a single sign.
type token struct {
	text   string
	senses []sense
}

// tokens cuts folded text at the longest words that it knows.
func (l lexicon) tokens(text string) []token {
	var all []token
	for text != "" {
		t := token{text: l.word(text)}
		if t.text != "" {
			t.senses = l[t.text]
			text = strings.TrimPrefix(text[len(t.text):], ".") // of an abbreviation
		} else {
			_, size := utf8.DecodeRuneInString(text)
			size = max(size, len(text)-len(strings.TrimLeft(text, "0123456789")))
			t.text, text = text[:size], text[size:]
		}
		all, text = append(all, t), strings.TrimSpace(text)
	}
	return all
}

// word returns the longest word that text starts with, if any.
func (l lexicon) word(text string) string {
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic) }
	for size := len(text); size > 0; size-- {
		last, _ := utf8.DecodeLastRuneInString(text[:size])
		next, _ := utf8.DecodeRuneInString(text[size:])
		if l[text[:size]] != nil && (!spaced(last) || !spaced(next)) {
			return text[:size]
		}
	}
	return ""
}
