package puzzle

import (
	"strings"

	"leapfrog/internal/shelf/caption"
	"leapfrog/internal/words"
)

// A Named puzzle is one of the classics on the [Shelf].
type Named struct {
	Name    string // what to type, such as "fore-and-aft"
	Title   string
	History string // one sentence
	Start   Position
}

// Shelf lists the named puzzles, easiest first.
func Shelf() []Named {
	return []Named{
		named("frogs", Grid{cells: "xxx_ooo", cols: 7, rules: Classic}),
		named("3x5", Grid{cells: "xxxxx" + "xx_oo" + "ooooo", cols: 5, rules: Standard}),
		named("5x3", Grid{cells: "xxx" + "xxx" + "x_o" + "ooo" + "ooo", cols: 3, rules: Standard}),
		named("twelve-pennies", Coins{places: "111111111111", targets: "111111000000", ring: true}),
		named("fore-and-aft", Grid{cells: "xxx##" + "xxx##" + "xx_oo" + "##ooo" + "##ooo", cols: 5, rules: Classic}),
	}
}

func named(name string, start Position) Named {
	c, english := caption.Of(name), words.English()
	return Named{Name: name, Title: english.Say(c.Title), History: english.Say(c.History), Start: start}
}

// Lookup finds a puzzle on the [Shelf] by its name or title, in any letter
// case and with spaces for dashes.
func Lookup(name string) (Named, bool) {
	want := slug(name)
	for _, n := range Shelf() {
		if want == slug(n.Name) || want == slug(n.Title) {
			return n, true
		}
	}
	return Named{}, false
}

func slug(name string) string {
	name = strings.Trim(strings.Map(latin, tidy(name)), dividers)
	return without(strings.TrimPrefix(name, "the "), "-"+blanks)
}
