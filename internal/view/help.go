package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Help is how to play.
func (v *View) Help() []chat.Message {
	grid, _ := puzzle.NewGrid(3, 3, puzzle.Standard)
	coins, _ := puzzle.NewCoins(10)
	return []chat.Message{
		private(lines(v.say("help.grid"), v.example(grid, "a2", v.say("help.gridMove")), v.say("help.coins"), v.example(coins, "4-1", v.say("help.coinMove")))),
		private(lines(v.say("help.commands", words.Int("Races", game.RacesPerDay), words.Int("Points", game.MaxPoints)), small(v.say("help.more")))),
	}
}

// example plays a move by the real rules, so that it cannot go out of date.
func (v *View) example(before puzzle.Position, move puzzle.Move, does string) string {
	after, err := before.Play(move)
	if err != nil {
		panic("view: the example in the help is illegal: " + err.Error())
	}
	return lines(v.goalAndRule(before), v.draw(before), does, v.draw(after))
}
