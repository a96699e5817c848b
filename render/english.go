package render

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func english(s Style) Painter { return Painter{words.English(), s} }

// Board draws p in plain ASCII, as the bot does, with no trailing spaces or
// final newline. Grids up to 11×11 and any coins are at most 28 columns wide,
// so a phone does not wrap them.
func Board(p puzzle.Position) string { return english(ASCII).Text(p, Marks{}) }

// Words describes the board in plain sentences, for a screen reader.
func Words(p puzzle.Position) string { return english(Spoken).Text(p, Marks{}) }

// Title is [Painter.Title] in English.
func Title(p puzzle.Position) string { return english(ASCII).Title(p) }

// Goal is [Painter.Goal] in English.
func Goal(p puzzle.Position) string { return english(ASCII).Goal(p) }

// Rule is [Painter.Rule] in English.
func Rule(p puzzle.Position) string { return english(ASCII).Rule(p) }

// Keys is [Painter.Keys] in English.
func Keys(p puzzle.Position, held string) [][]Key { return english(ASCII).Keys(p, held) }
