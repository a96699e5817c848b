package view

import (
	"fmt"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

// Settings shows a server's settings.
func (v *View) Settings(s app.Setup) chat.Message {
	turn := v.say("settings.turn", words.Text("Time", fmt.Sprintf("%02d:00", s.Hour)), words.Text("Zone", escape(zone.Show(s.Zone))), when(s.Next))
	now := v.say("settings.localTime", words.Text("Time", v.Now.In(s.Location()).Format("15:04")))
	posts := v.say("settings.notPosted")
	if s.Channel != "" {
		posts = v.say("settings.posted", words.Text("Channel", "<#"+s.Channel+">"))
	}
	if s.Retrying {
		posts = joined(" ", posts, v.say("settings.retrying"))
	}
	var role string
	if s.HandsOut() {
		role = v.say("settings.role", roleArg(s.Role))
	} else if s.Role != "" {
		role = joined(" ", v.say("settings.pings", roleArg(s.Role)), v.say("role.onlyPinged"))
	}
	language := v.say("settings.serverLanguage")
	if s.Language.Chosen != "" {
		language = v.say("settings.language", words.Text("Language", v.maker.LanguageName(s.Language.Chosen)))
	}
	text := lines(bold(v.say("settings.heading")), joined(" ", turn, now), posts, role, language)
	return private(v.withTroubles(text, s.Troubles), v.sanctionsButton(), v.rulingsButton(), v.button(control.ID("sheets"), "button.sheet"))
}

// News tells a manager of the troubles that none has been told of, if there are any.
func (v *View) News(troubles []game.Trouble) []chat.Message {
	if text := v.withTroubles("", slices.DeleteFunc(troubles, func(t game.Trouble) bool { return t.Told })); text != "" {
		return []chat.Message{private(text)}
	}
	return nil
}

func (v *View) withTroubles(text string, troubles []game.Trouble) string {
	for _, t := range troubles {
		about := "<#" + t.Channel + ">"
		if t.Role != "" {
			about = "<@&" + t.Role + ">"
		}
		if more := lines(text, dotted("⚠️ "+about, v.say(words.ID(t.Cause)))); width(more) <= chat.MaxText {
			text = more
		}
	}
	return text
}
