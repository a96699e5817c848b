package view

import (
	"strings"
	"testing"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func english(a Audience) *View { return NewMaker(words.BuiltIn()).For(a) }

func TestNamesAreInert(t *testing.T) {
	for name, want := range map[string]string{
		"Ann":                             "Ann",
		"**a** `b` @everyone":             "\\*\\*a\\*\\* \\`b\\` @\u200beveryone",
		"https://a.io":                    "https:\u200b\u200b//a.\u200bio",
		"discord.gg/x :smile:":            "discord.\u200bgg/x :\u200bsmile:\u200b",
		"<@1> [a](b)":                     "\\<@\u200b1\\> \\[a\\](b)",
		"\u202eשלום\u2069\n# big":         "שלום # big",
		"z" + strings.Repeat("\u0301", 9): "z\u0301\u0301",
	} {
		messages := []chat.Message{{Text: "🥇 <@1> · 11 moves"}}
		WithNames(messages, map[string]string{"1": name})
		if want = "🥇 \u2068" + want + "\u2069 · 11 moves"; messages[0].Text != want {
			t.Errorf("%q is shown as %q, want %q", name, messages[0].Text, want)
		}
	}
}

func TestAMentionStaysWhereANameWillNotDo(t *testing.T) {
	full := strings.Repeat("a", chat.MaxText-4) + "<@1>"
	messages := []chat.Message{{Text: "<@1>", Ping: chat.Ping{Users: []string{"1"}}}, {Text: "<@2> <@3> <@&1>"}, {Text: full}}
	WithNames(messages, map[string]string{"1": "Annabel", "3": "\u200b \u202e"})
	for i, want := range []string{"<@1>", "<@2> <@3> <@&1>", full} {
		if messages[i].Text != want {
			t.Errorf("message %d became %q", i, messages[i].Text)
		}
	}
}

func TestCommandsCanBeTapped(t *testing.T) {
	v := english(Audience{CommandIDs: map[string]string{"grid": "1", "daily": "2", "coins": "", "undo": "3"}})
	if got, want := v.say("refuse.noRound"), "</grid start:1> or `/coins play`, or play the </daily:2>."; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end %q", got, want)
	}
	if got := v.say("answer.undoLost", words.Int("Number", 2)); !strings.Contains(got, "`/undo 2`") {
		t.Errorf("a command with its argument became %q", got)
	}
}

func TestTimesShowWhatPartsThem(t *testing.T) {
	times := []time.Duration{9 * time.Second, 61_230 * time.Millisecond, 61_270 * time.Millisecond, 25*time.Hour + 1500*time.Millisecond}
	for i, want := range []string{"0:09.0", "1:01.230", "1:01.270", "25:00:01.5"} {
		if got := stopwatch(times, i); got != want {
			t.Errorf("%v is shown as %s, want %s", times[i], got, want)
		}
	}
}

func TestEveryFormatHasANameOfItsOwn(t *testing.T) {
	start, _ := puzzle.NewCoins(8)
	named := map[string]game.Origin{}
	for _, format := range game.Formats() {
		origin := format.Origin
		name := english(Audience{}).name(game.Round{ID: "1", Puzzle: game.Puzzle{Start: game.Position{Position: start}, Origin: origin, Topic: "eight"}})
		if other, taken := named[name]; taken && origin != game.Posed {
			t.Errorf("%s and %s are both called %q", origin, other, name)
		}
		named[name] = origin
	}
}
