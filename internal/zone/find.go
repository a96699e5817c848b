package zone

import (
	"slices"
	"strings"

	"leapfrog/internal/words"
)

// maxTyped is far above the length of any zone's name, in bytes.
const maxTyped = 200

// Ambiguous is the error for a name that several zones go by, such as IST.
type Ambiguous struct {
	Choices []string // names to store, the likeliest first
}

func (a *Ambiguous) Error() string { return a.Unwrap().Error() }

// Unwrap returns a [*words.Error] that lists the choices.
func (a *Ambiguous) Unwrap() error {
	return words.Fail("zone.ambiguous", words.Or("Choices", labels(a.Choices)))
}

// Find returns the name to store for what someone typed: an IANA name, a large
// city, an abbreviation or an offset, in any letter case and with or without
// accents. The error is an [*Ambiguous] or a [*words.Error].
func Find(typed string) (name string, err error) {
	if len(typed) > maxTyped {
		return "", words.Fail("zone.unknown")
	}
	text := Fold(typed)
	if o, ok := readOffset(text); ok {
		if !o.valid() {
			return "", words.Fail("zone.offset")
		}
		return o.name(), nil
	}
	zones := places().zones(text)
	switch len(zones) {
	case 0:
		return "", words.Fail("zone.unknown")
	case 1:
		return zones[0], nil
	}
	return "", &Ambiguous{Choices: slices.Clone(zones)}
}

// Suggest returns up to 25 zones for what has been typed so far, as [Show]
// writes them. What [Find] would choose or offer comes first.
func Suggest(typed string) []string {
	const most = 25
	if len(typed) > maxTyped {
		return nil
	}
	text := Fold(typed)
	var names []string
	if o, ok := readOffset(text); ok {
		names = offsetsFrom(o)
	} else {
		// "Lyon, France" is not found, as "Paris, Texas" must not be, but Lyon is offered.
		city, _, _ := strings.Cut(text, ",")
		names = slices.Concat(places().zones(text), places().zones(city), places().like(key(city)))
	}
	var offers []string
	for _, label := range labels(names) {
		if len(offers) < most && !slices.Contains(offers, label) {
			offers = append(offers, label)
		}
	}
	return offers
}

// offsetsFrom names an offset, and after a whole hour the minutes that may follow.
func offsetsFrom(o offset) []string {
	all := []offset{o}
	if o > 0 && o%hour == 0 {
		all = append(all, o+30, o+45)
	} else if o < 0 && o%hour == 0 {
		all = append(all, o-30)
	}
	var names []string
	for _, o := range all {
		if o.valid() {
			names = append(names, o.name())
		}
	}
	return names
}

func labels(names []string) []string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = Show(name)
	}
	return shown
}
