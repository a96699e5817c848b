package commands

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/render"
)

// A request is a [chat.Request] with what follows from it.
type request struct {
	chat.Request
	caller game.Caller
	view   *view.View

	views    *view.Maker
	prefs    game.Prefs
	hasPrefs bool
	refused  bool // its handler worded a refusal itself
}

func (h *Handlers) newRequest(in chat.Request) *request {
	req := &request{Request: in, views: h.views}
	req.caller = game.Caller{
		ID: in.ID, Time: in.Time.UTC(), Space: game.Space(in.Server, in.Channel), Channel: in.Channel,
		User: in.User, Name: in.Name, Locale: req.spaceLocale(), Moderator: in.Moderator, Guest: in.Guest,
	}
	req.view = h.views.For(req.audience(game.Prefs{}))
	return req
}

// alone reports whether the request comes from a DM with the bot.
func (req *request) alone() bool { return req.Server == "" && !req.SharedDM }

func (req *request) spaceLocale() string { return cmp.Or(req.ServerLocale, req.Locale) }

func (req *request) audience(p game.Prefs) view.Audience {
	a := view.Audience{
		User: req.User, Locale: cmp.Or(p.Language, req.Locale), PublicLocale: cmp.Or(p.SpaceLanguage, req.ServerLocale),
		Style: render.Style(p.Style), CommandIDs: req.CommandIDs, CanAttach: req.CanAttach,
		Pressed: req.Kind == chat.Press, Alone: req.alone(), Newcomer: !p.Taught, Now: req.caller.Time,
	}
	if req.Server == "" {
		a.PublicLocale = a.Locale
	}
	return a
}

// adopt has the request's replies follow a player's preferences.
func (req *request) adopt(p game.Prefs) {
	req.view, req.prefs, req.hasPrefs = req.views.For(req.audience(p)), p, true
	if req.Server == "" { // what a job posts in a DM is for those who play there
		req.caller.Locale = req.view.Locale
	}
}

func (h *Handlers) readPrefs(ctx context.Context, req *request) error {
	prefs, err := h.game.Prefs(ctx, req.caller)
	req.adopt(prefs)
	return err
}

// names returns the names that came with the request, by user.
func (req *request) names() map[string]string {
	names := map[string]string{req.User: req.Name}
	for user, person := range req.People {
		names[user] = person.Name
	}
	return names
}

// others leaves the caller out of a list of users.
func (req *request) others(users []string) []string {
	return slices.DeleteFunc(slices.Clone(users), func(u string) bool { return u == req.User })
}

// onCard reports whether a press came from a public message.
func (req *request) onCard() bool { return req.Kind == chat.Press && !req.MessagePrivate }

// refuse answers with a refusal that needed more than an error to word.
func (req *request) refuse(m chat.Message) (chat.Reply, error) {
	req.refused = true
	return say(m), nil
}

func say(messages ...chat.Message) chat.Reply { return chat.Reply{Messages: messages} }

// replace answers a press by changing the message that was pressed.
func replace(messages ...chat.Message) chat.Reply {
	return chat.Reply{Messages: messages, Update: true}
}

// inPlace replaces the message that was pressed, if the reply is seen by the same people.
func (req *request) inPlace(messages ...chat.Message) chat.Reply {
	return chat.Reply{Messages: messages, Update: req.Kind == chat.Press && req.MessagePrivate == messages[0].Private}
}
