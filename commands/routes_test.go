package commands

import (
	"cmp"
	"strings"
	"testing"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/testkit"
)

func routeOf(id string) string {
	return New(app.New(app.Config{}), Config{}).routeName(chat.Request{Kind: chat.Press, Control: id})
}

// Messages in Discord still carry these.
func TestReleasedButtonsFindTheirHandlers(t *testing.T) {
	for id, want := range map[string]string{
		"1/move/12/34/5/c2": "", "1/hold/12/34/5/7": "", "1/undo/12/34/5": "", "1/rewind/12/34/5/3": "", "1/restart/12/34/5": "",
		"1/restore/12/34/5": "", "1/hint/12/34/5": "", "1/hint-yes/d2026-03-02": "", "1/mine/12/all": "", "1/mine-yes/12/best": "",
		"1/reveal/12/direct": "", "1/answer/12": "", "1/watch/ab": "", "1/step/ab/10/3": "", "1/practise/ab/2": "", "1/play/p12": "",
		"1/rules/12": "", "1/skip/12": "", "1/results/12/10": "", "1/fresh/grid/easy": "", "1/daily": "", "1/share/d2026-03-02": "",
		"1/new/12/r10/coins.hard": "", "1/new/12/t0/LF1-0CC0G3RNMC": "", "1/top/month": "", "1/strikes/34/5": "",
		"1/strike/34/:daily/d2026-03-02": "", "1/export": "", "1/erase": "", "1/erase-yes": "", "1/cancel": "",
		"1/words/on": "style", "1/words/off": "style", "1/play-hint/12/34/5/c2": "move", "1/watch-from/ab/3": "watch",
		"1/top-page/month/10": "top", "1/unstrike/34/:daily/d2026-03-02": "strike", "1/compare/12/34/3/1": "compare-at",
	} {
		if got, want := routeOf(id), cmp.Or(want, control.Verb(id)); got != want {
			t.Errorf("%s goes to %q, want %q", id, got, want)
		}
	}
}

func TestBadButtonsAreRefused(t *testing.T) {
	for _, id := range []string{
		"", "1", "2/rewind/1/2/3/4", "1/undo/1/2/3/4", "1/rewind/1/2/3", "1/rewind/1/2/3/4/5", "1/rewind/1/2/3/-4", "1/rewind/1/2/x/4",
		"1/rewind/1//3/4", "1/rewind/a b/2/3/4", "1/rewind/{a}/2/3/4", "1/rewind/" + strings.Repeat("1", 100) + "/2/3/4",
	} {
		if got := routeOf(id); got != "unknown" {
			t.Errorf("%q goes to %q", id, got)
		}
	}
}

func TestTheLargestStartFitsAButton(t *testing.T) {
	start := testkit.Position(t, "grid:classic:#"+strings.Repeat("xoxoxoxoxox/", 10)[1:]+"xoxox_xoxox")
	id := control.ID("new", view.Pack(app.Plan{Replaces: strings.Repeat("9", 20), Together: true, Minutes: 1440, Start: start}))
	if got := routeOf(id); got != "new" {
		t.Errorf("%s (%d characters) goes to %q", id, len(id), got)
	}
}
