package when

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// rules lists the pieces that a start is made of, in any order. In a rule,
// #name is one of the [numbers], a name is a word of one of the [classes], and
// anything else is a choice of signs. A final ? makes it optional.
//
// A piece fills the slots that it names, and no slot is filled twice. A class
// that starts with _ has no slot. #first and #second are a day and a month,
// in the order of the locale.
var rules = []string{
	"#iso -/. #month -/. #day .?",
	"#first -/. #second .?",
	"#first -/. #second -/. #year",
	"#first -/. #second -/. #yy",
	"#day .-? _filler? month -?",
	"month #day",
	"weekday ,? _filler? #day",
	"#day _th",
	"month", "#year", "weekday", "ahead", "next",

	"_at? #hour :. #mm _oclock?",
	"_at? #hour : #mm : #ss",
	"_at? #hour h #mm",
	"_at? #hour _oclock half?",
	"_at? #hour _oclock #minute _minutes?",
	"_at? #hour half",
	"_at? #hour daypart",
	"_at #hour",
	"daypart #hour",
	"ahead #hour",
	"_at? #hour? noon", "daypart",

	"#weeks _weeks",
	"#days _days",
	"#hours _hours half?",
	"#hours ., #tenths _hours",
	"#hours _hours #minutes",
	"#minutes _minutes",
	"length half?", "fromNow", "now",

	"_filler", ",()",
}

// numbers gives the fewest and most digits of each number, and its range.
var numbers = map[string]struct{ short, long, least, most int }{
	"#iso": {4, 4, 2000, 9999}, "#year": {4, 4, 2000, 9999}, "#yy": {2, 2, 0, 99},
	"#month": {1, 2, 1, 12}, "#day": {1, 2, 1, 31}, "#first": {1, 2, 1, 31}, "#second": {1, 2, 1, 31},
	"#hour": {1, 2, 0, 24}, "#minute": {1, 2, 0, 59}, "#mm": {2, 2, 0, 59}, "#ss": {2, 2, 0, 59},
	"#weeks": {1, 3, 0, 999}, "#days": {1, 4, 0, 9999}, "#hours": {1, 5, 0, 99_999}, "#minutes": {1, 6, 0, 999_999}, "#tenths": {1, 1, 0, 9},
}

// A parse is one way to read a text: what fills each slot.
type parse map[string]filling

// A filling is a number and how many digits it was typed with, or a word's group.
type filling struct{ n, digits int }

// count says how many of some slots are filled.
func (p parse) count(slots ...string) int {
	n := 0
	for _, slot := range slots {
		if _, ok := p[slot]; ok {
			n++
		}
	}
	return n
}

func (p parse) has(slots ...string) bool { return p.count(slots...) > 0 }

// parses returns every way to cut tokens into pieces. Words have several senses
// ("mar" is Tuesday and March in Spanish), so only the whole can rule one out.
func parses(tokens []token) []parse {
	const most = 64 // at one token: a real start has a few, and nonsense could have thousands
	upTo := make([][]parse, len(tokens)+1)
	upTo[0] = []parse{{}}
	var match func(rule []string, at int, p parse)
	match = func(rule []string, at int, p parse) {
		if len(rule) == 0 {
			if len(upTo[at]) < most && !slices.ContainsFunc(upTo[at], func(q parse) bool { return maps.Equal(p, q) }) {
				upTo[at] = append(upTo[at], p)
			}
			return
		}
		part, optional := strings.CutSuffix(rule[0], "?")
		if optional {
			match(rule[1:], at, p)
		}
		if at < len(tokens) {
			if next, ok := p.with(part, tokens[at]); ok {
				match(rule[1:], at+1, next)
			}
		}
	}
	for at := range tokens {
		for _, rule := range rules {
			parts := strings.Fields(rule)
			for _, p := range upTo[at] {
				match(parts, at, p)
			}
		}
	}
	return upTo[len(tokens)]
}

// with returns p after a token has been read as one part of a rule.
func (p parse) with(part string, t token) (parse, bool) {
	var f filling
	if form, ok := numbers[part]; ok {
		n, err := strconv.Atoi(t.text)
		f = filling{n, len(t.text)}
		if err != nil || n < form.least || n > form.most || f.digits < form.short || f.digits > form.long {
			return nil, false
		}
	} else if classes[part] == "" {
		return p, len(t.text) == 1 && strings.Contains(part, t.text)
	} else if i := slices.IndexFunc(t.senses, func(s sense) bool { return s.class == part }); i >= 0 {
		f.n = t.senses[i].group
	} else {
		return nil, false
	}
	if part[0] == '_' || p.has(part) {
		return p, part[0] == '_'
	}
	next := maps.Clone(p)
	next[part] = f
	return next, true
}
