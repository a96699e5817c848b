package commands

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// tapStarts are the shapes that must be playable by taps alone.
func tapStarts() []string {
	starts := []string{"/grid start 3", "/grid start 5", "/grid start 7", "/coins play 10", "/coins play 20"}
	for _, named := range puzzle.Shelf() {
		starts = append(starts, "/puzzle "+named.Name)
	}
	return starts
}

// The world holds each message, and the keys that it falls back on, to Discord's limits.
func TestEveryShapeIsWonByTapsInEveryStyleAndLanguage(t *testing.T) {
	testkit.Slow(t)
	for i, language := range languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w := newWorldIn(t, storetest.Memory(), words.BuiltIn(), language)
			for j, style := range view.Styles() {
				for k, start := range tapStarts() {
					if style == render.Picture && language != "en" && (i+k)%5 != 0 { // pictures are slow, and have no words
						continue
					}
					w.do(fmt.Sprintf("/as p%d", j), "/profile style:"+string(style), start+" mode:solo", "~ tap best")
					if !w.board().Position.Won() {
						t.Errorf("%s is not won in %s", start, style)
					}
				}
			}
		})
	}
}

var drawn = regexp.MustCompile("(?s)```.*?```|<t:.*?>")

func TestAPractisedPlayersBoardHasFewWords(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory()).withSmallPools()
	for range 3 {
		w.expect("/grid start 3 mode:solo", "A marker steps")
		w.expect("/coins play mode:solo", "A single coin jumps")
		w.do("/puzzle coins:row:1111111111:1,3,5,7,9 mode:solo", "/puzzle twelve-pennies mode:solo")
	}
	count := func(what string) {
		text := drawn.ReplaceAllString(w.reply.Messages[len(w.reply.Messages)-1].Text, "")
		said := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "·" })
		if len(said) > 25 {
			t.Errorf("%s has %d words:\n%s", what, len(said), text)
		}
	}
	for i, start := range [][]string{{"/daily"}, {"/train grid"}, {"/grid start 7"}, {"/coins play 20"}, {"/race grid", "Start now"}} {
		w.do(fmt.Sprint("/in c", i))
		w.do(start...)
		count(start[0])
		for moves := w.board().Position.Moves(); len(moves) > 0; moves = w.board().Position.Moves() {
			w.do("/move " + string(moves[len(moves)-1]))
			if !w.board().Position.Won() {
				count(start[0] + ", after a move,")
			}
		}
		w.expect("More", "jumps")
	}
}

func TestTheRulesComeInAPlayersOwnLanguage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/grid start 3")
	if board := w.reply.Messages[1].Text; strings.Contains(board, "A marker steps") {
		t.Errorf("the board repeats its card:\n%s", board)
	}
	w.adjust = func(req *chat.Request) { req.Locale = "de" }
	w.do("/in other", "/grid start 3")
	if card, board := w.reply.Messages[0].Text, w.reply.Messages[1].Text; !strings.Contains(card, "A marker steps") || !strings.Contains(board, "Lücke") {
		t.Errorf("want an English card and German rules:\n%s\n%s", card, board)
	}
}

func TestAForcedRunCountsAsItsTaps(t *testing.T) {
	t.Parallel()
	w := newWorld(t, storetest.Memory())
	w.do("/puzzle frogs", "c1", "e1", "d1", "f1")
	w.expect("g1", "[Forced ×2]")
	w.expect("Forced", "[Last choice]")
	if s := w.board().Seat; s.Played != len(s.Line) || s.Played < 5 || s.Pasted != 0 {
		t.Errorf("after a run the seat is %+v", s)
	}
	w.do("Last choice")
	if b := w.board(); len(b.Position.Moves()) < 2 {
		t.Errorf("%v has no choice", b.Seat.Line)
	}
}
