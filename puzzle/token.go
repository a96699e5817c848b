package puzzle

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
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
	apart   joint = iota // by spaces or punctuation
	linked               // by a dash, an arrow, or nothing at all
	worded               // by "to" or "on"
	sourced              // by "from"
)

type token struct {
	kind      tokenKind
	text      string // in canonical form
	typed     string
	joint     joint
	tight     bool // no space stands between it and the token before
	newLine   bool // it is the first of its line
	announced bool // it follows a word such as "step"
	mark      byte // what follows a number that may be a label: '.', ')' or ':'
	leftArrow bool // one follows it
	label     bool // it numbers a move, and is no part of it
}

// A lexer cuts tidy text into tokens.
type lexer struct {
	rest   string
	tokens []token
	next   token // what the text since the last token says about the next
}

func tokenize(text string) []token {
	l := lexer{rest: without(tidy(uncircle(text)), `\`), next: token{newLine: true}}
	for l.rest != "" {
		if !l.sign() && !l.letterLabel() && !l.cell() && !l.number() && !l.word() {
			l.unreadable()
		}
	}
	return l.tokens
}

// last returns the latest token, or a spare one if there is none.
func (l *lexer) last() *token {
	if len(l.tokens) == 0 {
		return &token{}
	}
	return &l.tokens[len(l.tokens)-1]
}

// add makes a token of the next size bytes.
func (l *lexer) add(kind tokenKind, text string, size int) {
	t := l.next
	t.kind, t.text, t.typed = kind, text, l.rest[:size]
	if t.joint == apart && t.tight {
		t.joint = linked
	}
	l.tokens, l.rest, l.next = append(l.tokens, t), l.rest[size:], token{tight: true}
}

// part ends whatever tied the last token to the next.
func (l *lexer) part() { l.next.joint, l.next.tight = apart, false }

// asciiLeftArrow matches "<-" before a move, but not "<->" or a mention's bracket.
var asciiLeftArrow = regexp.MustCompile(`^(<[-=]*) *[\pL\d]`)

// sign reads a space, an arrow or a punctuation mark.
func (l *lexer) sign() bool {
	r, size := utf8.DecodeRuneInString(l.rest)
	switch {
	case r == '\n':
		l.next.tight, l.next.newLine = false, true
	case strings.ContainsRune(" \t|#*()[]", r), r == '-' && l.next.newLine && strings.HasPrefix(l.rest, "- "):
		l.next.tight = false
	case strings.ContainsRune(",;.:!/&•↑↓⬆⬇", r): // arrows trail the cells on buttons
		l.part()
	case strings.ContainsRune("-=>→⇒➡⟶⇨➔➜➝➞▶►", r), r == '~' && !strings.HasPrefix(l.rest, "~~"): // two strike a move out
		l.next.joint = max(l.next.joint, linked)
	case strings.ContainsRune("←⇐⬅⟵⇦◀◄", r):
		l.last().leftArrow = true
		l.part()
	case r == '<' && len(l.tokens) > 0 && asciiLeftArrow.MatchString(l.rest):
		size = len(asciiLeftArrow.FindStringSubmatch(l.rest)[1])
		l.last().leftArrow = true
		l.part()
	default:
		return false
	}
	l.rest = l.rest[size:]
	return true
}

var letterLabel = regexp.MustCompile(`^([a-z]\)|[ivx]+[.)]) `)

// letterLabel skips a label such as "b)" or "iv.".
func (l *lexer) letterLabel() bool {
	size := len(letterLabel.FindString(l.rest))
	if size == 0 || l.next.tight {
		return false
	}
	l.rest = l.rest[size:]
	l.part()
	return true
}

// column returns the letter of a column that s starts with, and its size, or 0.
func column(s string) (letter string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	if c := latin(r); 'a' <= c && c <= 'z' && unicode.IsLetter(r) {
		return string(c), size
	}
	return "", 0
}

// cell reads "c2", or "2c".
func (l *lexer) cell() bool {
	if letter, size := column(l.rest); size > 0 {
		n := digits(l.rest[size:])
		if n > 0 {
			l.add(cellToken, letter+l.rest[size:size+n], size+n)
		}
		return n > 0
	}
	n := digits(l.rest)
	letter, size := column(l.rest[n:])
	after, _ := utf8.DecodeRuneInString(l.rest[n+size:])
	if n == 0 || size == 0 || unicode.IsLetter(after) || unicode.IsDigit(after) {
		return false
	}
	l.add(cellToken, letter+l.rest[:n], n+size)
	return true
}

func (l *lexer) number() bool {
	n := digits(l.rest)
	if n == 0 {
		return false
	}
	l.add(numberToken, strings.TrimLeft(l.rest[:n-1], "0")+l.rest[n-1:n], n)
	// French sets a space before a colon.
	if l.rest != "" && strings.ContainsRune(".):", rune(l.rest[0])) || strings.HasPrefix(l.rest, " :") {
		l.last().mark = strings.TrimLeft(l.rest, " ")[0]
	}
	return true
}

// word reads a word of the vocabulary.
func (l *lexer) word() bool {
	word := l.knownWord()
	does, after, last := roleOf(word), l.rest[len(word):], l.last()
	ahead := strings.TrimLeft(after, " ")
	ends := ahead == "" || strings.ContainsRune(".,:;)]\n", rune(ahead[0]))
	switch {
	case does == unknownWord, does == toWord && len(l.tokens) == 0:
		return false
	case len(word) == 1 && (ends || digits(ahead) > 0 && (last.kind != numberToken || last.mark != 0)):
		return false // no word, but half of a cell such as "e 3"
	case does == thenWord:
		l.part()
	case does == toWord:
		l.next.joint = worded
	case does == fromWord:
		l.next.joint = sourced
	case does == countWord && ends && last.kind == numberToken && last.joint == apart:
		l.tokens = l.tokens[:len(l.tokens)-1]
	case does == moveWord && strings.HasPrefix(ahead, ":") && last.kind == numberToken && last.joint == apart:
		last.mark = ':' // "1st move:"
	case does == moveWord:
		l.next.announced = true
	}
	l.rest, l.next.tight = after, false
	return true
}

// knownWord returns the word of the vocabulary that comes next, if any.
func (l *lexer) knownWord() string {
	const longest = 24 // bytes
	run := l.rest[:min(len(l.rest), longest)]
	run = run[:len(run)-len(strings.TrimLeftFunc(run, unicode.IsLetter))]
	first, _ := utf8.DecodeRuneInString(run)
	unspaced := unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	for size := len(run); size > 0; size-- {
		beforeCell := size == len(run)-1 && size > 1 && digits(l.rest[len(run):]) > 0 // "c2toc3"
		if (size == len(run) || unspaced || beforeCell) && roleOf(run[:size]) != unknownWord {
			return run[:size]
		}
	}
	return ""
}

// unreadable takes all up to the next space, with any number that it is stuck
// to, so that an error quotes "2ab" and not "2".
func (l *lexer) unreadable() {
	size := strings.IndexAny(l.rest, " \t\n|")
	if size < 0 {
		size = len(l.rest)
	}
	text := l.rest[:size]
	if last := l.last(); last.kind == numberToken && l.next.tight && l.next.joint == apart {
		text, l.next = last.typed+text, *last
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	l.add(otherToken, text, size)
	l.last().typed = text
}
