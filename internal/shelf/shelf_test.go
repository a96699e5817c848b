package shelf_test

import (
	"strings"
	"testing"

	"leapfrog/internal/shelf"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func TestEveryNamedPuzzleHasItsOwnWords(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, n := range puzzle.Shelf() {
		for want, phrase := range map[string]words.Phrase{n.Title: shelf.Title(n), n.History: shelf.History(n)} {
			got := words.English().Phrase(phrase)
			if got != want || seen[got] || strings.HasPrefix(got, "shelf.") {
				t.Errorf("%s: the catalogue says %q, and the shelf %q", n.Name, got, want)
			}
			seen[got] = true
		}
	}
}
