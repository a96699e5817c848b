// Package english words counts and lists.
package english

import (
	"strconv"
	"strings"
)

// Count writes a number with its noun: "1 coin", "2 coins".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Series joins words as a sentence would: "a, b and c".
func Series(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}
