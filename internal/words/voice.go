package words

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// A Voice speaks one language. It is safe for concurrent use.
type Voice struct {
	tag      language.Tag
	entries  map[ID]entry
	fallback *Voice // for entries that this language lacks
}

// Language returns the name of the voice's file, such as "pt-BR".
func (v *Voice) Language() string { return v.tag.String() }

// Phrase says p. The zero phrase is the empty string.
func (v *Voice) Phrase(p Phrase) string { return v.Say(p.ID, p.Args...) }

// Say returns an entry with its arguments filled in.
func (v *Voice) Say(id ID, args ...Arg) string {
	rest := v.template(id, args)
	if len(args) == 0 {
		return rest
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(rest, "{{.")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		var name string
		name, rest, _ = strings.Cut(after, "}}")
		b.WriteString(v.value(name, args))
	}
}

// template picks an entry's form. Entries hold names and no logic, so Say
// fills them in itself, at a fraction of text/template's cost on every move.
func (v *Voice) template(id ID, args []Arg) string {
	e, ok := v.entries[id]
	switch {
	case !ok && v.fallback != nil:
		return v.fallback.template(id, args)
	case !ok:
		return string(id)
	}
	for _, a := range args {
		if a.counts && e.forms != nil {
			return cmp.Or(e.forms[v.form(a.count)], e.text)
		}
	}
	return e.text
}

func (v *Voice) form(n int) plural.Form {
	return plural.Cardinal.MatchPlural(v.tag, max(n, -n), 0, 0, 0, 0)
}

func (v *Voice) value(name string, args []Arg) string {
	for _, a := range args {
		switch {
		case a.name != name:
		case a.say != nil:
			return a.say(v)
		default:
			return a.text
		}
	}
	return ""
}

// And joins items as a sentence would: "a, b and c".
func (v *Voice) And(items []string) string { return v.series("list.and", items) }

// Or joins items as a sentence would: "a, b or c".
func (v *Voice) Or(items []string) string { return v.series("list.or", items) }

func (v *Voice) series(id ID, items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return v.Say(id, Text("Others", strings.Join(items[:last], v.Say("list.comma"))), Text("Last", items[last]))
}

func (v *Voice) group(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + v.Say("number.thousands") + digits[i:]
	}
	return digits
}

// Ordinal writes a rank: "4th".
func (v *Voice) Ordinal(n int) string {
	switch plural.Ordinal.MatchPlural(v.tag, n, 0, 0, 0, 0) {
	case plural.One:
		return v.Say("number.first", Int("Rank", n))
	case plural.Two:
		return v.Say("number.second", Int("Rank", n))
	case plural.Few:
		return v.Say("number.third", Int("Rank", n))
	}
	return v.Say("number.nth", Int("Rank", n))
}

// Date writes a day and its month: "2 Jan".
func (v *Voice) Date(t time.Time) string {
	months := [...]ID{
		"date.jan", "date.feb", "date.mar", "date.apr", "date.may", "date.jun",
		"date.jul", "date.aug", "date.sep", "date.oct", "date.nov", "date.dec",
	}
	return v.Say(months[t.Month()-1], Int("Day", t.Day()))
}
