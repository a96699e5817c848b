package commands

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/words"
)

// Discord checks options against the registered command, but a client may hold
// an older one and the terminal checks nothing, so they are checked here too.

const maxTyped = 2000

// number returns an integer option, or fallback if it was left out.
func (r *request) number(name string, fallback, least, most int) (int, error) {
	text, ok := r.Options[name]
	if !ok {
		return fallback, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < least || n > most {
		return 0, app.Refuse("refuse.range", words.Text("Option", name), words.Int("Least", least), words.Int("Most", most))
	}
	return n, nil
}

// oneOf returns the allowed value that text names, or fallback if it is empty.
func oneOf[T ~string](name, text string, fallback T, allowed ...T) (T, error) {
	value := T(strings.TrimSpace(text))
	if value == "" {
		value = fallback
	}
	if i := slices.IndexFunc(allowed, func(a T) bool { return strings.EqualFold(string(a), string(value)) }); i >= 0 {
		return allowed[i], nil
	}
	values := make([]string, len(allowed))
	for i, a := range allowed {
		values[i] = string(a)
	}
	return "", app.Refuse("refuse.oneOf", words.Text("Option", name), words.Or("Values", values))
}

// typed returns a free-text option.
func (r *request) typed(name string) (string, error) {
	text := r.Options[name]
	if len(text) > maxTyped && len([]rune(text)) > maxTyped {
		return "", app.Refuse("refuse.tooLong", words.Grouped("Most", maxTyped))
	}
	return text, nil
}
