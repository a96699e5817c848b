package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Help is one page of the help. Any page but those that it links to is the first.
func (v *View) Help(page string) chat.Message {
	link := func(to string, label words.ID) chat.Button {
		return disabledIf(to == page, v.button(control.ID("help", to), label))
	}
	m := private(v.say("help.front"))
	switch page {
	case "grid":
		start, _ := puzzle.NewGrid(3, 3, puzzle.Standard)
		m = v.example(v.say("help.grid"), start, "a2", v.say("help.gridMove"))
	case "coins":
		start, _ := puzzle.NewCoins(10)
		m = v.example(v.say("help.coins"), start, "4-1", v.say("help.coinMove"))
	case "commands":
		m = private(v.say("help.commands"))
	case "scoring":
		m = private(v.say("help.scoring", words.Int("Races", score.RacesPerDay), words.Int("Points", score.MaxPoints)))
	}
	m.Rows = rows(
		[]chat.Button{v.learnButton(), v.trainButton(), v.button(control.ID("daily"), "button.playDaily")},
		[]chat.Button{link("grid", "button.helpGrid"), link("coins", "button.helpCoins"), link("commands", "button.helpCommands"), link("scoring", "button.helpScoring")},
	)
	return m
}

// example plays a move by the real rules, so that it cannot go out of date.
func (v *View) example(heading string, start puzzle.Position, move puzzle.Move, does string) chat.Message {
	after, _ := v.drawAfter(start, game.Line{move}, teach.Reason{})
	m := private(lines(heading, v.goalAndRule(start), does, after.text))
	m.Files = after.files
	return m
}
