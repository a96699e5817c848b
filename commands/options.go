package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/english"
)

// Discord checks options against the registered command, but a client may hold
// an older one and the terminal checks nothing, so they are checked here too.

// number returns an integer option, or fallback if it was left out.
func (req request) number(name string, fallback, least, most int) (int, error) {
	text, ok := req.Options[name]
	if !ok {
		return fallback, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < least || n > most {
		return 0, refusal(fmt.Sprintf("`%s` must be a whole number from %d to %d.", name, least, most))
	}
	return n, nil
}

// oneOf returns the allowed value that text names, or fallback if it is empty.
func oneOf[T ~string](name, text string, fallback T, allowed ...T) (T, error) {
	value := T(strings.ToLower(strings.TrimSpace(text)))
	if value == "" {
		value = fallback
	}
	if !slices.Contains(allowed, value) {
		words := make([]string, len(allowed))
		for i, a := range allowed {
			words[i] = string(a)
		}
		return "", refusal(fmt.Sprintf("`%s` must be %s.", name, english.Series(words, "or")))
	}
	return value, nil
}

// typed returns a free-text option.
func (req request) typed(name string) (string, error) {
	text := req.Options[name]
	if len(text) > maxTyped && len([]rune(text)) > maxTyped {
		return "", refusal("That is too long: the limit is 2,000 characters. Nothing has changed.")
	}
	return text, nil
}
