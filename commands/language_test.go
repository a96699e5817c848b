package commands

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/words"
)

// pseudo is a language with the plural forms of English.
const pseudo = "nl"

// pseudoCatalogue adds a language in which every letter of English is a Greek one.
func pseudoCatalogue(t *testing.T) *words.Catalogue {
	quoted, argument := regexp.MustCompile(`"(?:[^"\\]|\\.)*"`), regexp.MustCompile(`\{\{\.\w+\}\}|\\.|[A-Za-z]`)
	greek := func(part string) string {
		if len(part) > 1 {
			return part
		}
		return string('α' + (unicode.ToLower(rune(part[0]))-'a')%24)
	}
	files := fstest.MapFS{}
	names, _ := filepath.Glob("../internal/words/catalogue/*en.toml")
	for _, name := range names {
		english, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		name = "catalogue/" + filepath.Base(name)
		files[name] = &fstest.MapFile{Data: english}
		files[strings.Replace(name, "en.toml", pseudo+".toml", 1)] = &fstest.MapFile{Data: quoted.ReplaceAllFunc(english, func(text []byte) []byte {
			return []byte(argument.ReplaceAllStringFunc(string(text), greek))
		})}
	}
	return words.Open(files)
}

// notWords matches what is the same in every language: markup, players' names,
// boards, moves, codes, zones, and what is typed.
var notWords = regexp.MustCompile(`<[@#t][^>]*>|\x{2068}[^\x{2069}]*\x{2069}|LF1-\w+|\b[a-z]\d+\b|\b[A-Z]\w+/[\w\\]+|UTC|` +
	"(?s:```[-+|#*^.!>()\\[\\]\\s\\d]*.*?```)|`\\w+`")

// The catalogue's own tests fail on an entry that nothing uses.
func TestNoWordBypassesTheCatalogue(t *testing.T) {
	t.Parallel()
	catalogue, word := pseudoCatalogue(t), regexp.MustCompile(`[A-Za-z]{2,}`)
	for name, transcript := range transcripts(t) {
		w := newWorldIn(t, storetest.Bolt(t), catalogue, pseudo).withSmallPools()
		shown := 0
		w.observe = func(m chat.Message) {
			text := m.Text
			for _, b := range slices.Concat(m.Rows...) {
				text += "\n" + b.Label
			}
			for _, f := range m.Files {
				text += "\n" + f.Description
			}
			shown++
			for _, found := range word.FindAllString(notWords.ReplaceAllString(text, ""), -1) {
				if !w.wasTyped(found) {
					t.Errorf("%s: %q is not from the catalogue, in:\n%s", name, found, text)
				}
			}
		}
		w.replay(transcript)
		if shown == 0 {
			t.Errorf("%s showed nothing", name)
		}
	}
}

// wasTyped reports whether a word is a value that the request gave, or might have.
func (w *world) wasTyped(word string) bool {
	req := w.asked
	if strings.Contains(fmt.Sprint(slices.Collect(maps.Values(req.Options))), word) {
		return true
	}
	for _, c := range w.Commands() {
		for _, c := range append([]chat.Command{c}, c.Subcommands...) {
			for _, o := range c.Options {
				offered := slices.ContainsFunc(o.Choices, func(choice chat.Choice) bool { return choice.Value == word })
				if offered && w.typedOutside(o) {
					return true
				}
			}
		}
	}
	return false
}

// typedOutside reports whether the request gave an option a value that is none
// of its choices, which the refusal then lists.
func (w *world) typedOutside(o chat.Option) bool {
	value, given := w.asked.Options[o.Name]
	return given && !slices.ContainsFunc(o.Choices, func(c chat.Choice) bool { return c.Value == value })
}

var codeBlock = regexp.MustCompile("(?s)```\n(.*?)\n```")

// checkBoards fails on a board that a phone would wrap, or that a font could misalign.
func (w *world) checkBoards(m chat.Message) {
	for _, board := range codeBlock.FindAllStringSubmatch(m.Text, -1) {
		for line := range strings.SplitSeq(board[1], "\n") {
			if len(line) > 28 || strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
				w.t.Errorf("the line %q does not fit a board", line)
			}
		}
	}
}

// The world holds each message to Discord's limits. English labels press the
// same buttons in every language.
func TestEveryTranscriptInEveryLanguage(t *testing.T) {
	t.Parallel()
	for name, transcript := range transcripts(t) {
		var want []string
		for _, language := range append([]string{"en"}, slices.DeleteFunc(words.BuiltIn().Languages(), func(l string) bool { return l == "en" })...) {
			w := newWorldIn(t, storetest.Bolt(t), words.BuiltIn(), language).withSmallPools()
			w.observe = w.checkBoards
			w.replay(transcript)
			if want == nil {
				want = w.routes
			}
			if !slices.Equal(w.routes, want) {
				t.Errorf("%s in %s went %v, but in English %v", name, language, w.routes, want)
			}
		}
	}
}
