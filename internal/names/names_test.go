package names_test

import (
	"strings"
	"testing"

	"leapfrog/internal/names"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func TestWhatIsTextIsKept(t *testing.T) {
	for _, name := range []string{
		"👩\u200d💻Kim", family, "🏳\ufe0f\u200d🌈", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "1\ufe0f\u20e3", "\U0001fae9",
		"می\u200cنا", "क्\u200dष ज़ूँ", "ကျော်", "Nguye\u0302\u0303n",
	} {
		if got := names.Clean(name); got != name {
			t.Errorf("%+q becomes %+q", name, got)
		}
	}
}

func TestANameCannotDisturbItsLine(t *testing.T) {
	for name, want := range map[string]string{
		"\ta\nb\u202e\u2069\x00\t":              "a b",
		"a" + strings.Repeat("\u0301", 30):      "a\u0301\u0301",
		"ก" + strings.Repeat("\u0e49", 30):      "ก" + strings.Repeat("\u0e49", 6),
		strings.Repeat(family, 6):               strings.Repeat(family, 5),
		strings.Repeat("a", 39) + "🇧🇷":          strings.Repeat("a", 39),
		strings.Repeat("\u3164", 40) + "hidden": "",
	} {
		if got := names.Clean(name); got != want {
			t.Errorf("%+q becomes %+q, want %+q", name, got, want)
		}
	}
}

func TestABlankNameGivesWayToTheNext(t *testing.T) {
	for _, blank := range []string{"", " ", "\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0", "\u200d\ufe0f", "\u034f", "\U000e0041"} {
		if got := names.First(blank, "kim"); got != "kim" || names.Clean(blank) != "" {
			t.Errorf("%+q gives %+q", blank, got)
		}
	}
}
