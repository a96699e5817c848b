package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
)

// Help is one page of the help. Any page but those that it links to is the first.
func (v *View) Help(page string) chat.Message {
	link := func(to string, label words.ID) chat.Button {
		return disabledIf(to == page, v.button(control.ID("help", to), label))
	}
	m := private(v.say("help.front"))
	var links []chat.Button
	for _, kind := range teach.Kinds() {
		if links = append(links, link(kind.Name, kind.Help.Button)); page == kind.Name {
			m = v.example(kind.Help)
		}
	}
	switch page {
	case "commands":
		m = private(v.say("help.commands"))
	case "scoring":
		m = private(v.say("help.scoring", words.Int("Races", score.RacesPerDay), words.Int("Points", score.MaxPoints)))
	}
	m.Rows = rows(
		[]chat.Button{v.learnButton(), v.trainButton(), v.button(control.ID("daily"), "button.playDaily")},
		append(links, link("commands", "button.helpCommands"), link("scoring", "button.helpScoring")),
	)
	return m
}

// example plays a move by the real rules, so that it cannot go out of date.
func (v *View) example(h teach.Help) chat.Message {
	after, _ := v.drawAfter(h.Start, game.Line{h.Move}, teach.Reason{})
	m := private(lines(v.say(h.Text), v.goalAndRule(h.Start), v.say(h.Does), after.text))
	m.Files = after.files
	return m
}
