package fakediscord

import (
	"maps"
	"slices"
	"strings"
)

// locales are the languages of Discord's clients.
const locales = "id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko"

func isLocale(s string) bool { return slices.Contains(strings.Fields(locales), s) }

// checkLocale fails the test unless Discord has the locale, and returns it.
func (d *Discord) checkLocale(locale string) string {
	if !isLocale(locale) {
		d.t.Errorf("fake Discord: %q is not one of Discord's locales: %s", locale, locales)
	}
	return locale
}

// translations holds a text by locale.
type translations map[string]string

// drop forgets the translations that equal the default text, as Discord may.
func (t translations) drop(text string) {
	maps.DeleteFunc(t, func(_, translated string) bool { return translated == text })
}

// translationsOf puts each text under a locale of its language, if Discord has one.
func translationsOf(byLanguage map[string]string) translations {
	out := translations{}
	for language, text := range byLanguage {
		key := language
		for locale := range strings.FieldsSeq(locales) {
			if strings.HasPrefix(locale, language+"-") {
				key = locale
			}
		}
		out[key] = text
	}
	return out
}

// translated checks a description or a choice's name, and returns the length of
// its longest version, which is what counts towards a command's size.
func (f *findings) translated(field, text string, in translations) int {
	longest := f.text(field, text, 1, 100)
	for _, locale := range slices.Sorted(maps.Keys(in)) {
		path := field + "_localizations." + locale
		if !isLocale(locale) {
			f.add(path, "is not one of Discord's locales")
		}
		longest = max(longest, f.text(path, in[locale], 1, 100))
	}
	return longest
}
