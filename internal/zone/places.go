package zone

import (
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed places.txt
var placeTable string

// An index finds zones by the names that people know them by.
type index struct {
	byKey map[string][]string
	names []alias // in the order to suggest them
}

// An alias is one name of a zone, as [key] writes it.
type alias struct {
	key, zone string
}

// places never changes once built.
var places = sync.OnceValue(func() *index {
	x := &index{byKey: map[string][]string{}}
	for line := range strings.Lines(placeTable) {
		zone, names, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for name := range strings.SplitSeq(zone+","+names, ",") {
			x.add(key(Fold(name)), zone)
		}
	}
	// The table goes first: its EST is New York, and IANA's is a fixed offset.
	for zone := range strings.FieldsSeq(ianaNames) {
		names := []string{zone}
		if byCity.MatchString(zone) {
			names = append(names, path.Base(zone))
		}
		if o, ok := storedOffset(zone); ok {
			zone = o.name()
		}
		for _, name := range names {
			if k := key(Fold(name)); x.byKey[k] == nil && zone != "Factory" {
				x.add(k, zone)
			}
		}
	}
	return x
})

// byCity matches the IANA names that end in a place, as US/Central does not.
var byCity = regexp.MustCompile(`^(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/`)

func (x *index) add(key, zone string) {
	if !slices.Contains(x.byKey[key], zone) {
		x.byKey[key] = append(x.byKey[key], zone)
		x.names = append(x.names, alias{key, zone})
	}
}

// timeWords matches the end of "Eastern Standard Time" or "Berlin time".
var timeWords = regexp.MustCompile(`( (standard|daylight|summer))?( time)?( ?zone)?$`)

// zones returns the zones that go by a folded name.
func (x *index) zones(text string) []string {
	if zones, ok := x.byKey[key(text)]; ok {
		return zones
	}
	return x.byKey[key(timeWords.ReplaceAllString(text, ""))]
}

// like returns the zones with a name that starts with part, and then those
// with one that holds it.
func (x *index) like(part string) []string {
	var starts, holds []string
	for _, a := range x.names {
		if strings.HasPrefix(a.key, part) {
			starts = append(starts, a.zone)
		} else if strings.Contains(a.key, part) {
			holds = append(holds, a.zone)
		}
	}
	return append(starts, holds...)
}

// Fold takes away letter case, accents, and the forms that other keyboards give.
func Fold(typed string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf), strings.ContainsRune("`\"“”", r):
			return -1
		case unicode.Is(unicode.Pd, r), r == '−', r == 'ー':
			return '-'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(typed))
	return strings.Join(strings.Fields(struckLetters.Replace(plain)), " ")
}

// struckLetters are those that Unicode does not split into a letter and an accent.
var struckLetters = strings.NewReplacer("ı", "i", "ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae")

// key keeps the letters and digits of folded text, and any sign: a dash
// that no letter follows.
func key(text string) string {
	var b strings.Builder
	for i, r := range text {
		sign := r == '+' || r == '-' && strings.IndexFunc(strings.TrimSpace(text[i+1:]), unicode.IsLetter) != 0
		if sign || unicode.IsLetter(r) || unicode.IsDigit(r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}
