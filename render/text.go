package render

import (
	"bytes"
	"strings"
	"unicode/utf16"

	"leapfrog/internal/words"
)

const (
	phoneWidth = 28   // the most columns that a phone shows in a code block
	phoneEmoji = 12   // the most emoji that it shows on a line
	maxAltText = 1024 // Discord's limit, in UTF-16 units
)

// A sheet is lines of ASCII that can be written in any order.
type sheet struct {
	width int
	text  []byte
}

func newSheet(width, height int) sheet {
	return sheet{width, bytes.Repeat([]byte{' '}, width*height)}
}

func (s sheet) line(y int) []byte { return s.text[y*s.width:][:s.width] }

// String joins the lines without their trailing spaces.
func (s sheet) String() string {
	var b strings.Builder
	b.Grow(len(s.text) + len(s.text)/s.width)
	for y := range len(s.text) / s.width {
		if y > 0 {
			b.WriteByte('\n')
		}
		b.Write(bytes.TrimRight(s.line(y), " "))
	}
	return b.String()
}

// joinLines joins lines without their trailing spaces, and drops blank ones.
func joinLines(lines ...string) string {
	kept := lines[:0]
	for _, line := range lines {
		if line = strings.TrimRight(line, " "); line != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

// spans lists rising numbers by name, with runs of three or more shortened:
// "2, 3 and 5 to 10".
func spans(v *words.Voice, numbers []int, name func(int) string) string {
	var parts []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		part := name(numbers[0])
		if run >= 3 {
			part = v.Say("draw.span", words.Text("First", part), words.Text("Last", name(numbers[run-1])))
		} else {
			run = 1
		}
		parts, numbers = append(parts, part), numbers[run:]
	}
	return v.And(parts)
}

// units measures text as Discord does at its strictest, in UTF-16 units.
func units(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// clip shortens text to a number of UTF-16 units, and shows that it did.
func clip(text string, most int) string {
	if units(text) <= most {
		return text
	}
	for i, r := range text {
		if most -= utf16.RuneLen(r); most < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// signed is a note of a legend, about one sign.
func signed(id words.ID, sign string) words.Phrase { return words.New(id, words.Text("Sign", sign)) }

// pointerNote explains the sign of what a reason points at, if that is anything.
func pointerNote(s Style, pointed int) []words.Phrase {
	switch {
	case pointed == 0 || s == Emoji:
		return nil
	case s == Picture:
		return []words.Phrase{signed("draw.legendPointed", "❗")}
	}
	return []words.Phrase{signed("draw.legendPointed", "v")}
}
