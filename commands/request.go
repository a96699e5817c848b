package commands

import (
	"cmp"
	"context"
	"time"

	"leapfrog/commands/cards"
	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/render"
)

// A request is a [chat.Request], with all that its handler works with.
type request struct {
	chat.Request
	*Handlers
	who  app.Player
	view *view.View

	prefs    game.Prefs
	hasPrefs bool
	refused  bool // its handler worded a refusal itself
	errand   cards.Errand
}

func (h *Handlers) newRequest(in chat.Request) *request {
	r := &request{Request: in, Handlers: h}
	r.who = app.Player{Manager: in.Manager, Alone: in.Server == "" && !in.SharedDM, Unheard: in.ForcedPrivate, Caller: game.Caller{
		ID: in.ID, Time: in.Time.UTC(), Space: game.Space(in.Server, in.Channel), Channel: in.Channel,
		User: in.User, Name: in.Name, Locale: cmp.Or(in.ServerLocale, in.Locale), Moderator: in.Moderator, Guest: in.Guest,
	}}
	r.view = h.views.For(r.audience(game.Prefs{}))
	return r
}

func (r *request) audience(p game.Prefs) view.Audience {
	a := view.Audience{
		User: r.User, Locale: cmp.Or(p.Language, r.Locale), PublicLocale: cmp.Or(p.SpaceLanguage, r.ServerLocale),
		Style: render.Style(p.Style), CommandIDs: r.CommandIDs,
		Pressed: r.Kind == chat.Press, Alone: r.who.Alone, Newcomer: !p.Taught, Now: r.who.Time,
	}
	if r.Server == "" {
		a.PublicLocale = a.Locale
	}
	return a
}

// adopt has the request's replies follow a player's preferences.
func (r *request) adopt(p game.Prefs) {
	r.view, r.prefs, r.hasPrefs = r.views.For(r.audience(p)), p, true
	if r.Server == "" { // what a job posts in a DM is for those who play there
		r.who.Locale = r.view.Locale
	}
}

func (r *request) readPrefs(ctx context.Context) error {
	prefs, err := r.app.Prefs(ctx, r.who)
	r.adopt(prefs)
	return err
}

// names returns the names that came with the request, by user.
func (r *request) names() map[string]string {
	names := map[string]string{r.User: r.Name}
	for user, person := range r.People {
		names[user] = person.Name
	}
	return names
}

// await has the player sent their board when a round opens, which is expected at a time.
func (r *request) await(round string, opens time.Time) {
	r.errand.Round, r.errand.Opens = r.who.Ref(round), opens
}

// pressedCard tells the cards that the message pressed is a round's card.
func (r *request) pressedCard(round string) {
	r.errand.Round, r.errand.Pressed = r.who.Ref(round), true
}

// onCard reports whether a press came from a public message.
func (r *request) onCard() bool { return r.Kind == chat.Press && !r.MessagePrivate }

func refuse(err error) (chat.Reply, error) { return chat.Reply{}, err }

// say answers with new messages.
func say(messages ...chat.Message) chat.Reply { return chat.Reply{Messages: messages} }

// replace answers a press by changing the message that was pressed.
func replace(messages ...chat.Message) chat.Reply {
	return chat.Reply{Messages: messages, Update: true}
}

// inPlace replaces the message that was pressed, if the reply is seen by the same people.
func (r *request) inPlace(messages ...chat.Message) chat.Reply {
	return chat.Reply{Messages: messages, Update: r.Kind == chat.Press && r.MessagePrivate == messages[0].Private}
}

// redraw answers with a board, in place of the one that was pressed.
func (r *request) redraw(b app.Board, err error) (chat.Reply, error) {
	if err != nil {
		return refuse(err)
	}
	r.adopt(b.Prefs)
	return r.inPlace(r.view.Board(b)...), nil
}

// deal answers with a board in a message of its own.
func (r *request) deal(b app.Board, err error) (chat.Reply, error) {
	if err != nil {
		return refuse(err)
	}
	return say(r.view.Board(b)...), nil
}
