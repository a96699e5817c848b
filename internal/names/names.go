// Package names tidies the names that people choose for themselves and their
// events. Whoever shows one must still escape it for their own markup.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// MaxLength is the most code points that [Clean] keeps.
const MaxLength = 40

// Clean returns a name as one short line of text that cannot disturb what is
// around it. It is empty if nothing would show.
func Clean(name string) string {
	name = strings.TrimSpace(unpile(strings.Map(Text, name)))
	size, length := 0, 0
	for characters := uniseg.NewGraphemes(name); characters.Next(); {
		if length += utf8.RuneCountInString(characters.Str()); length > MaxLength {
			break
		}
		_, size = characters.Positions()
	}
	if !strings.ContainsFunc(name[:size], shows) {
		return ""
	}
	return strings.TrimSpace(name[:size])
}

// First returns the first of some names in which anything shows, as it is.
func First(names ...string) string {
	for _, name := range names {
		if strings.ContainsFunc(name, shows) {
			return name
		}
	}
	return ""
}

// Text is a mapping for [strings.Map]. It makes every blank a space, and drops
// the controls, such as those that reverse a line.
func Text(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	// Joiners spell Persian, Hindi and family emoji, the third spells Mongolian, and tags spell flags.
	case r == '\u200c', r == '\u200d', r == '\u180e', '\U000e0020' <= r && r <= '\U000e007f':
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}

func shows(r rune) bool {
	const brailleBlank, nullNotehead = '\u2800', '\U0001d159'
	return r != brailleBlank && r != nullNotehead &&
		!unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// unpile thins out marks that are heaped on one letter to spill over other lines.
func unpile(name string) string {
	const (
		maxAccents = 2 // which any script may use; Vietnamese needs two
		maxMarks   = 6 // of all kinds; a Burmese syllable needs six
	)
	accents, marks := 0, 0
	return strings.Map(func(r rune) rune {
		if shows(r) {
			accents, marks = 0, 0
		}
		if !unicode.IsMark(r) {
			return r
		}
		marks++
		if unicode.Is(unicode.Inherited, r) {
			accents++
		}
		if accents > maxAccents || marks > maxMarks {
			return -1
		}
		return r
	}, name)
}
