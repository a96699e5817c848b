package puzzle

import "strings"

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
		{
			"frogs", "Frogs and Toads",
			"The one-row ancestor of the grid, from Rouse Ball's Mathematical Recreations.",
			Grid{cells: "xxx_ooo", cols: 7, rules: Classic},
		},
		{
			"3x5", "The Wide Grid",
			"Lucas's square board, cut down to three rows of five.",
			Grid{cells: "xxxxx" + "xx_oo" + "ooooo", cols: 5, rules: Standard},
		},
		{
			"5x3", "The Tall Grid",
			"Lucas's square board, cut down to five rows of three: the wide grid's cells, but a longer way home.",
			Grid{cells: "xxx" + "xxx" + "x_o" + "ooo" + "ooo", cols: 3, rules: Standard},
		},
		{
			"twelve-pennies", "The Twelve Pennies",
			"Number 230 in Dudeney's Amusements in Mathematics.",
			Coins{places: "111111111111", targets: "111111000000", ring: true},
		},
		{
			"fore-and-aft", "Fore and Aft",
			"Two squares that share a corner; Dudeney published a 46-move answer in 1898.",
			Grid{cells: "xxx##" + "xxx##" + "xx_oo" + "##ooo" + "##ooo", cols: 5, rules: Classic},
		},
	}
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
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '-':
			return -1
		case '×':
			return 'x'
		}
		return r
	}, strings.TrimPrefix(tidy(name), "the "))
}
