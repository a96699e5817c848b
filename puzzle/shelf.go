package puzzle

import (
	"slices"
	"strings"
	"sync"

	"leapfrog/internal/words"
)

// A Named puzzle is one of the classics on the [Shelf].
type Named struct {
	Name    string // what to type, such as "fore-and-aft"
	Title   string
	History string // one sentence
	Start   Position

	title, history words.ID
}

// Phrases returns the title and the history, to be said in any language.
func (n Named) Phrases() (title, history words.Phrase) {
	return words.New(n.title), words.New(n.history)
}

// Shelf lists the named puzzles, easiest first.
func Shelf() []Named { return slices.Clone(shelf()) }

var shelf = sync.OnceValue(func() []Named {
	named := func(name string, title, history words.ID, start Position) Named {
		return Named{name, words.New(title).String(), words.New(history).String(), start, title, history}
	}
	return []Named{
		named("frogs", "shelf.frogsTitle", "shelf.frogsHistory", Grid{cells: "xxx_ooo", cols: 7, rules: Classic}),
		named("3x5", "shelf.wideTitle", "shelf.wideHistory", Grid{cells: "xxxxx" + "xx_oo" + "ooooo", cols: 5, rules: Standard}),
		named("5x3", "shelf.tallTitle", "shelf.tallHistory", Grid{cells: "xxx" + "xxx" + "x_o" + "ooo" + "ooo", cols: 3, rules: Standard}),
		named("twelve-pennies", "shelf.penniesTitle", "shelf.penniesHistory", Coins{places: "111111111111", targets: "111111000000", ring: true}),
		named("fore-and-aft", "shelf.foreAndAftTitle", "shelf.foreAndAftHistory", Grid{cells: "xxx##" + "xxx##" + "xx_oo" + "##ooo" + "##ooo", cols: 5, rules: Classic}),
	}
})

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
