package view

import (
	"encoding/json"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/draw"
	"leapfrog/internal/game"
)

// Profile shows a player's own choices.
func (v *View) Profile() chat.Message {
	display, other := v.say("profile.drawn"), v.button(&control.Words{On: true}, "button.useWords")
	if v.Style == draw.Words {
		display, other = v.say("profile.inWords"), v.button(&control.Words{}, "button.useDrawings")
	}
	return private(lines(bold(v.say("profile.heading")), display, v.say("profile.kept")),
		primary(other), v.button(&control.Export{}, "button.export"), danger(v.button(&control.AskErase{}, "button.erase")))
}

// Export hands a player their data.
func (v *View) Export(all game.Export) (chat.Message, error) {
	data, err := json.MarshalIndent(all, "", " ")
	m := private(v.say("profile.export"))
	m.Files = []chat.File{{Name: "leapfrog-data.json", ContentType: "application/json", Description: v.say("profile.exportAbout"), Data: data}}
	return m, err
}

// AskErase asks before erasing.
func (v *View) AskErase() chat.Message {
	return private(lines(bold(v.say("profile.askErase")), v.say("profile.erases")), danger(v.button(&control.Erase{}, "button.confirm")), v.cancel())
}

// Erased confirms it.
func (v *View) Erased() chat.Message { return private(v.say("profile.erased")) }
