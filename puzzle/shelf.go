package puzzle

import (
	"strings"

	"leapfrog/internal/words"
)

// A Named puzzle is one of the classics on the [Shelf].
type Named struct {
	Name    string       // what to type, such as "fore-and-aft"
	Title   words.Phrase // prints in English
	History words.Phrase // one sentence, likewise
	Start   Position
}

// Shelf lists the named puzzles, easiest first.
func Shelf() []Named {
	return []Named{
		{
			"frogs", words.New("shelf.frogsTitle"), words.New("shelf.frogsHistory"),
			Grid{cells: "xxx_ooo", cols: 7, rules: Classic},
		},
		{
			"3x5", words.New("shelf.wideTitle"), words.New("shelf.wideHistory"),
			Grid{cells: "xxxxx" + "xx_oo" + "ooooo", cols: 5, rules: Standard},
		},
		{
			"5x3", words.New("shelf.tallTitle"), words.New("shelf.tallHistory"),
			Grid{cells: "xxx" + "xxx" + "x_o" + "ooo" + "ooo", cols: 3, rules: Standard},
		},
		{
			"twelve-pennies", words.New("shelf.penniesTitle"), words.New("shelf.penniesHistory"),
			Coins{places: "111111111111", targets: "111111000000", ring: true},
		},
		{
			"fore-and-aft", words.New("shelf.foreAndAftTitle"), words.New("shelf.foreAndAftHistory"),
			Grid{cells: "xxx##" + "xxx##" + "xx_oo" + "##ooo" + "##ooo", cols: 5, rules: Classic},
		},
	}
}

// Lookup finds a puzzle on the [Shelf] by its name or title, in any letter
// case and with spaces for dashes.
func Lookup(name string) (Named, bool) {
	want := slug(name)
	for _, n := range Shelf() {
		if want == slug(n.Name) || want == slug(n.Title.String()) {
			return n, true
		}
	}
	return Named{}, false
}

func slug(name string) string {
	name = strings.Trim(strings.Map(latin, tidy(name)), dividers)
	return without(strings.TrimPrefix(name, "the "), "-"+blanks)
}
