package bot

import (
	"cmp"
	"strings"

	"leapfrog/internal/words"
)

// locales are the languages of Discord's clients.
const locales = "id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko"

// localize turns texts by the catalogue's language into texts by Discord's
// locale. As in the catalogue, "es" serves both "es-ES" and "es-419".
// It leaves out those that equal the English, as Discord may: the commands would
// then seem out of date at every start.
func localize(english string, byLanguage map[string]string) (byLocale map[string]string) {
	if len(byLanguage) == 0 {
		return nil
	}
	for locale := range strings.FieldsSeq(locales) {
		base, _, _ := strings.Cut(locale, "-")
		if text := cmp.Or(byLanguage[locale], byLanguage[base]); text != "" && text != english {
			put(&byLocale, locale, text)
		}
	}
	return byLocale
}

// word says one of the bot's own few entries in a locale's language.
func word(locale string, id words.ID, args ...words.Arg) string {
	return words.BuiltIn().Voice(locale).Say(id, args...)
}
