// Package shelf gives the titles and histories of the named puzzles as phrases,
// to be said in any language. [puzzle.Named] holds only their English.
package shelf

import (
	"leapfrog/internal/shelf/caption"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Title returns the title of a puzzle on [puzzle.Shelf].
func Title(n puzzle.Named) words.Phrase { return words.New(caption.Of(n.Name).Title) }

// History returns one sentence about where a puzzle on [puzzle.Shelf] comes from.
func History(n puzzle.Named) words.Phrase { return words.New(caption.Of(n.Name).History) }
