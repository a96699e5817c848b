package puzzle

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// tidy undoes what keyboards and chat clients do to typed text. It leaves lower
// case, ASCII digits and dashes, and no blank but a space, a tab or "\n".
func tidy(text string) string {
	text = strings.ReplaceAll(norm.NFKC.String(text), "\r\n", "\n")
	if strings.Contains(text, "```") {
		text = fenceLanguage.ReplaceAllString(text, "\n")
	}
	return strings.TrimSpace(strings.Map(tidyRune, text))
}

// fenceLanguage matches the opening of a code block. Any other word there may
// be a row or a move.
var fenceLanguage = regexp.MustCompile("```(text|txt|plaintext|csv|tsv|json)\n")

func tidyRune(r rune) rune {
	switch r {
	case '\t':
		return r
	case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return '\n'
	case '`', '"', '\'', '“', '”', '„', '‘', '’', '«', '»', '「', '」', '『', '』', '\u20e3': // the last frames a keycap emoji
		return ' '
	case '−', 'ー', '一', '─', '━', '➖', '\u1173': // the last is the Korean key ㅡ
		return '-'
	case '、', '・', '·':
		return ','
	case '。':
		return '.'
	case '⁄', '∕':
		return '/'
	case '¥', '₩': // what the backslash key types in Japan and Korea
		return '\\'
	case '【', '〔', '〈', '《', '{':
		return '['
	case '】', '〕', '〉', '》', '}':
		return ']'
	}
	switch {
	case r < utf8.RuneSelf:
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) { // every script's digits run from 0 to 9
			zero--
		}
		return '0' + (r-zero)%10
	}
	return unicode.ToLower(r)
}

// latin returns the letter that a Cyrillic or Greek letter, or a sign, looks
// like in either case. It is not part of tidy, so that words keep their script.
func latin(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	for letter, like := range [...]string{
		'a': "аα", 'b': "вβ", 'c': "с", 'd': "ԁ", 'e': "еε", 'h': "нη", 'i': "іιı",
		'j': "ј", 'k': "кκ", 'm': "мμ", 'n': "ν", 'o': "оο○◯〇⭕", 'p': "рρ", 's': "ѕ",
		't': "тτ", 'x': "хχ×✕✖❌", 'y': "уυ", 'z': "ζ",
	} {
		if strings.ContainsRune(like, r) {
			return rune(letter)
		}
	}
	return r
}

// uncircle writes ① to ⑳ as (1) to (20). Tidy would leave bare digits, and so
// turn "①4-1" into "14-1".
func uncircle(text string) string {
	circled := func(r rune) bool { return '①' <= r && r <= '⑳' }
	if !strings.ContainsFunc(text, circled) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if circled(r) {
			b.WriteString("(" + strconv.Itoa(int(r-'①')+1) + ")")
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// without returns text less each of some characters.
func without(text, characters string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(characters, r) {
			return -1
		}
		return r
	}, text)
}

// digits counts the digits that s starts with.
func digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
