package view

import (
	"fmt"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

// Settings shows a server's settings. retrying says that today's post is being tried again.
func (v *View) Settings(s game.Setup, retrying bool) chat.Message {
	turn := v.say("settings.turn", words.Text("Time", fmt.Sprintf("%02d:00", s.Hour)), words.Text("Zone", escape(zone.Show(s.Zone))), when(s.Next))
	now := v.say("settings.localTime", words.Text("Time", v.Now.In(s.Location()).Format("15:04")))
	posts := v.say("settings.notPosted")
	if s.Channel != "" {
		posts = v.say("settings.posted", words.Text("Channel", "<#"+s.Channel+">"))
	}
	if retrying {
		posts = joined(" ", posts, v.say("settings.retrying"))
	}
	var role string
	if s.Role != "" {
		role = v.say("settings.role", roleArg(s.Role))
	}
	language := v.say("settings.serverLanguage")
	if s.Language.Chosen != "" {
		language = v.say("settings.language", words.Text("Language", v.maker.LanguageName(s.Language.Chosen)))
	}
	return private(lines(bold(v.say("settings.heading")), joined(" ", turn, now), posts, role, language), v.rulingsButton())
}
