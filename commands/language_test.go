package commands

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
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
	english, err := os.ReadFile("../internal/words/catalogue/en.toml")
	if err != nil {
		t.Fatal(err)
	}
	translated := quoted.ReplaceAllFunc(english, func(text []byte) []byte {
		return []byte(argument.ReplaceAllStringFunc(string(text), greek))
	})
	return words.Open(fstest.MapFS{"catalogue/en.toml": {Data: english}, "catalogue/" + pseudo + ".toml": {Data: translated}})
}

// notWords matches what is the same in every language: markup, players' names,
// boards, moves, codes, zones, and what is typed.
var notWords = regexp.MustCompile(`<[@#t][^>]*>|\x{2068}[^\x{2069}]*\x{2069}|LF1-\w+|\b[a-z]\d+\b|\b[A-Z]\w+/[\w\\]+|UTC|` +
	"(?s:```[-+|#*^.!>()\\[\\]\\s\\d]*.*?```)|`\\w+`")

// The catalogue's own tests fail on an entry that nothing uses.
func TestNoWordBypassesTheCatalogue(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	catalogue, word := pseudoCatalogue(t), regexp.MustCompile(`[A-Za-z]{2,}`)
	for name, transcript := range transcripts(t) {
		w := newWorldIn(t, storetest.Memory(), catalogue, pseudo).withSmallPools()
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
	if strings.Contains(strings.ToLower(fmt.Sprint(slices.Collect(maps.Values(req.Options)))), strings.ToLower(word)) {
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

// languages lists those to play in, English first.
func languages() []string {
	return append([]string{"en"}, slices.DeleteFunc(words.BuiltIn().Languages(), func(l string) bool { return l == "en" })...)
}

// The world holds each message to Discord's limits. English labels press the
// same buttons in every language.
func TestEveryTranscriptInEveryLanguage(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, transcript := range transcripts(t) {
		var want []string
		for _, language := range languages() {
			w := newWorldIn(t, storetest.Memory(), words.BuiltIn(), language).withSmallPools()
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

// The largest boards, lines and tables, in every language and style.
func TestTheLargestInEveryLanguage(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	start, err := puzzle.NewGrid(11, 11, puzzle.Standard)
	known, ok := solver.Known(start)
	if err != nil || !ok {
		t.Fatal("no line for 11×11", err)
	}
	half, rest := puzzle.FormatLine(known.Moves[:200]), puzzle.FormatLine(known.Moves[200:])
	for _, language := range languages() {
		w := newWorldIn(t, storetest.Memory(), words.BuiltIn(), language).withSmallPools()
		w.observe = w.checkBoards
		w.adjust = func(req *chat.Request) {
			req.Name = strings.Repeat("*", 32)
			req.CommandIDs = map[string]string{}
			for _, c := range w.Commands() {
				req.CommandIDs[c.Name] = longID(0)
			}
		}
		script := []string{"/help", "Commands", "Scoring", "/settings post:true role:r", "/grid start 11", "/in b", "/coins play 20"}
		for i, style := range slices.Repeat(view.Styles(), 3) {
			script = append(script, "/as "+longID(i), "/profile style:"+string(style), "/in general", "/move "+half, "/move "+rest, "/daily", "/move b3 b2 a2 a1 a3 a2 c2 c1 c3 c2 b2")
			if i < len(view.Styles()) {
				script = append(script, "/in b", "/board", "/hint", "Confirm", "/move 20-17 18-16", "/hint", "/puzzle twelve-pennies mode:solo", "/learn 5x5", "/move c2 c1")
			}
		}
		script = append(script, "/as you", "/in general", "/stop", "/as "+longID(3), "Results", "Compare A", "+10", "/solve direct", "~ wait 168h", "/settings strike:"+longID(3))
		w.do(script...)
		w.replay("") // fails on a fault in the log
		if !slices.Contains(w.routes, "compare") {
			t.Errorf("%s: the script went astray: %v", language, w.routes)
		}
	}
}

func TestWhoseLanguageAMessageIsIn(t *testing.T) {
	t.Parallel()
	w := newWorldIn(t, storetest.Memory(), pseudoCatalogue(t), "").withSmallPools()
	var player, server string
	w.adjust = func(req *chat.Request) { req.Locale, req.ServerLocale = player, server }
	check := func(when string, privateEnglish, publicEnglish bool) {
		t.Helper()
		messages := 0
		w.observe = func(m chat.Message) {
			messages++
			want := publicEnglish
			if m.Private {
				want = privateEnglish
			}
			if got := strings.Contains(m.Text, "coins"); got != want {
				t.Errorf("%s: English is %v in %+v", when, got, m)
			}
		}
		w.do("/coins play minutes:1", "/move 9-5", "4-1", "~ wait 2m")
		w.observe = nil
		if messages < 6 { // the card and its edit, two boards, a refusal and the results
			t.Errorf("%s: %d messages", when, messages)
		}
	}
	player, server = pseudo, "en-US"
	check("the player's locale", false, true)
	player, server = "sv-SE", pseudo
	check("the server's locale", true, false)
	w.do("/profile language:"+pseudo, "/settings language:en")
	check("both chosen", false, true)
	w.do("/profile language:auto", "/settings language:auto")
	check("both automatic again", true, false)
}

// Clients sometimes send a suggestion's label in place of its value.
func TestEveryLabelWorksAsInput(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, language := range languages() {
		w := newWorldIn(t, storetest.Memory(), words.BuiltIn(), language)
		w.do("/event create name:A (b) c", "/event create")
		for _, c := range []struct{ command, option, typed string }{
			{"puzzle", "which", ""}, {"puzzle", "which", "2110111111"}, {"learn", "lesson", ""}, {"event cancel", "event", ""},
			{"settings", "timezone", ""}, {"settings", "timezone", "utc+5:30"}, {"settings", "timezone", "ist"}, {"move", "moves", "4-1 "},
		} {
			ask := func(kind chat.Kind, text string) chat.Reply {
				w.skipTime(time.Second)
				req := w.session.Request(kind)
				req.Command, req.Focused, req.Options = c.command, c.option, map[string]string{c.option: text}
				return w.Handle(t.Context(), req)
			}
			w.do("/coins play")
			choices := ask(chat.Autocomplete, c.typed).Choices
			if len(choices) == 0 {
				t.Errorf("%s: nothing is offered for %+v", language, c)
			}
			for _, choice := range choices {
				w.do("/stop", "/coins play")
				answered := w.requests.WithLabelValues("/"+c.command, "ok")
				before := testutil.ToFloat64(answered)
				reply := ask(chat.Slash, choice.Name)
				if testutil.ToFloat64(answered) != before+1 {
					t.Errorf("%s: %q got %+v", language, choice.Name, reply.Messages)
				}
			}
			w.do("/stop")
		}
	}
}
