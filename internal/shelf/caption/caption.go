// Package caption ties each named puzzle to its entries in the catalogue. It
// stands alone so that both puzzle and shelf, which imports puzzle, can use it.
package caption

import "leapfrog/internal/words"

// A Caption is what is said about a named puzzle.
type Caption struct{ Title, History words.ID }

// Of returns the caption for a name on the shelf, or else the zero Caption.
func Of(name string) Caption {
	switch name {
	case "frogs":
		return Caption{"shelf.frogsTitle", "shelf.frogsHistory"}
	case "3x5":
		return Caption{"shelf.wideTitle", "shelf.wideHistory"}
	case "5x3":
		return Caption{"shelf.tallTitle", "shelf.tallHistory"}
	case "twelve-pennies":
		return Caption{"shelf.penniesTitle", "shelf.penniesHistory"}
	case "fore-and-aft":
		return Caption{"shelf.foreAndAftTitle", "shelf.foreAndAftHistory"}
	}
	return Caption{}
}
