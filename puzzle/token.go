package puzzle

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	otherToken  tokenKind = iota // anything unreadable, up to the next space
	cellToken                    // c2
	numberToken                  // 4
)

// A joint is how a token is tied to the one before it.
type joint int

const (
	apart  joint = iota // by spaces or punctuation
	linked              // by a dash, an arrow, or nothing at all
	worded              // by "to" or "on"
)

type token struct {
	kind   tokenKind
	text   string
	joint  joint
	dotted bool // followed by what ends a label, as in "1." or "1)"
}

// tidy undoes what keyboards and chat clients do to typed text.
func tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r), unicode.Is(unicode.Variation_Selector, r), r == '\\':
			return -1
		case unicode.IsSpace(r), strings.ContainsRune("`|\"'“”‘’", r):
			return ' '
		case unicode.Is(unicode.Pd, r), r == '−':
			return '-'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text)))
}

func tokenize(text string) []token {
	var tokens []token
	tie, spaced := apart, true
	for s := tidy(text); s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		switch word := linkWord(s); {
		case r == ' ':
			spaced = true
		case strings.ContainsRune(",;.()[]*←↑↓", r): // arrows trail the cells on buttons
			tie, spaced = apart, true
		case strings.ContainsRune("-=>→⇒➡", r):
			tie = max(tie, linked)
		case word != "" && len(tokens) > 0:
			tie, size = worded, len(word)
		default:
			var t token
			t, size = scan(s)
			if t.joint = tie; tie == apart && !spaced {
				t.joint = linked
			}
			tokens = append(tokens, t)
			tie, spaced = apart, false
		}
		s = s[size:]
	}
	return tokens
}

// linkWord returns the word joining from and to that s starts with, if any.
func linkWord(s string) string {
	for _, word := range [...]string{"onto", "on", "to"} {
		rest, ok := strings.CutPrefix(s, word)
		if ok && rest != "" && (rest[0] == ' ' || digits(rest) > 0 || digits(rest[1:]) > 0) {
			return word
		}
	}
	return ""
}

// scan reads the token at the front of s, and returns how many bytes it took.
func scan(s string) (token, int) {
	if n := digits(s); n > 0 {
		t := token{kind: numberToken, text: strings.TrimLeft(s[:n-1], "0") + s[n-1:n]}
		if t.dotted = n < len(s) && strings.ContainsRune(".):", rune(s[n])); t.dotted {
			n++
		}
		return t, n
	}
	if n := 1 + digits(s[1:]); n > 1 && 'a' <= s[0] && s[0] <= 'z' {
		return token{kind: cellToken, text: s[:n]}, n
	}
	word, _, _ := strings.Cut(s, " ")
	return token{text: word}, len(word)
}

// digits counts the digits that s starts with.
func digits(s string) int {
	return len(s) - len(strings.TrimLeft(s, "0123456789"))
}
