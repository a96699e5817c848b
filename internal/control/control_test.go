package control

import (
	"reflect"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

// Messages in Discord still carry these, so each must read as it always has.
func TestReleasedIDs(t *testing.T) {
	board := Board{Round: "12", Owner: "34", Revision: 5}
	for id, want := range map[string]Control{
		"1/move/12/34/5/c2": &Move{board, "c2"}, "1/hold/12/34/5/7": &Hold{board, "7"}, "1/undo/12/34/5": &Undo{board},
		"1/rewind/12/34/5/3": &Rewind{board, 3}, "1/restart/12/34/5": &Restart{board}, "1/restore/12/34/5": &Restore{board},
		"1/hint/12/34/5": &Hint{board}, "1/hint-yes/d2026-03-02": &ConfirmHint{"d2026-03-02"}, "1/mine/12/all": &AskMine{"12", "all"},
		"1/mine-yes/12/best": &ConfirmMine{"12", "best"}, "1/reveal/12/direct": &Reveal{"12", "direct"}, "1/answer/12": &Answer{"12"},
		"1/watch/ab": &Watch{"ab"}, "1/step/ab/10/3": &Step{"ab", 10, 3}, "1/practise/ab/2": &Practise{"ab", 2},
		"1/play/p12": &Play{"p12"}, "1/rules/12": &Rules{"12"}, "1/skip/12": &Skip{"12"}, "1/results/12/10": &Results{"12", 10},
		"1/fresh/grid/easy": &Race{"grid", "easy"}, "1/daily": &Daily{}, "1/share/d2026-03-02": &Share{"d2026-03-02"},
		"1/new/12/r10/coins.hard":    &Start{Replaces: "12", Minutes: 10, Kind: "coins", Level: "hard"},
		"1/new/12/t0/LF1-0CC0G3RNMC": &Start{Replaces: "12", Together: true, Code: "LF1-0CC0G3RNMC"},
		"1/top/month":                &Top{"month"}, "1/strikes/34/5": &Strikes{"34", 5}, "1/strike/34/:daily/d2026-03-02": &Strike{"34", ":daily", "d2026-03-02"},
		"1/words/on": &Words{true}, "1/words/off": &Words{}, "1/export": &Export{}, "1/erase": &AskErase{}, "1/erase-yes": &Erase{},
		"1/cancel": &Cancel{}, "1/off/12": &Off{12},
	} {
		got := reflect.New(reflect.TypeOf(want).Elem()).Interface().(Control)
		if !Parse(id, got) || !reflect.DeepEqual(got, want) || ID(want) != id || Verb(id) != VerbOf(want) {
			t.Errorf("%s reads as %+v, and %+v is written %s", id, got, want, ID(want))
		}
	}
}

func TestBadIDsAreRefused(t *testing.T) {
	for _, id := range []string{
		"", "1", "2/rewind/1/2/3/4", "1/undo/1/2/3/4", "1/rewind/1/2/3", "1/rewind/1/2/3/4/5", "1/rewind/1/2/3/-4", "1/rewind/1/2/x/4",
		"1/rewind/1//3/4", "1/rewind/a b/2/3/4", "1/rewind/{a}/2/3/4", "1/rewind/" + strings.Repeat("1", 100) + "/2/3/4",
	} {
		if Parse(id, new(Rewind)) {
			t.Errorf("%q was read", id)
		}
	}
}

func TestTheLargestStartFitsAButton(t *testing.T) {
	p, err := puzzle.Parse("grid:classic:#" + strings.Repeat("xoxoxoxoxox/", 10)[1:] + "xoxox_xoxox")
	if err != nil {
		t.Fatal(err)
	}
	want := Start{Replaces: strings.Repeat("9", 20), Together: true, Minutes: 1440, Code: puzzle.Code(p)}
	var got Start
	if id := ID(&want); !Parse(id, &got) || got != want {
		t.Errorf("%s (%d characters) reads back as %+v", id, len(id), got)
	}
}
