package commands

import (
	"strings"
	"testing"
)

func TestSharing(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		for range 2 {
			w.do("~ wait 24h", "/daily")
			w.win()
		}
		w.expect("Share", "🔥 2 days")
		w.expect("~ again", "Daily for")
		w.expect("Share", "already")
		w.do("~ wait 240h", "/daily", "/solve", "Just me", "Confirm")
		w.win()
		if got := w.expect("Share", "unranked"); strings.Contains(got, "🔥") {
			t.Errorf("a lapsed streak was shared:\n%s", got)
		}
	})
}

func TestSettingsTryARefusedPostAgain(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("~ forbid", "/settings post:true", "~ wait 1s", "~ allow")
		w.expect("/settings post:true", "trying it again")
		w.expect("~ wait 1s", "posted in #general")
	})
}

func TestSettingsStateTheTurnThatTheDailyKeeps(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.do("/daily", "~ wait 14h")
		w.expect("/settings hour:9", "in 31 hours")
		w.expect("/daily", "in 31 hours")
	})
}
