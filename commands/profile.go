package commands

import (
	"context"
	"encoding/json"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

func (h *Handlers) profile(ctx context.Context, req request) (chat.Reply, error) {
	p, err := h.game.Profile(ctx, req.User)
	return say(profileMessage(p)), err
}

func profileMessage(p game.Profile) chat.Message {
	display, other := "Your boards are drawn. With a screen reader, words work better.", button("Use words", doWords, "on")
	if p.Words {
		display, other = "Your boards are described in words.", button("Use drawings", doWords, "off")
	}
	return chat.Message{
		Text:    lines(bold("Your profile"), display, "I keep your Discord id, your games and your points; never your name or your messages."),
		Rows:    row(primary(other), button("Export my data", doExport), danger(button("Erase my data", doAskGone))),
		Private: true,
	}
}

func (h *Handlers) setWords(ctx context.Context, req request) (chat.Reply, error) {
	p, err := h.game.SetWords(ctx, req.User, req.control.args[0] == "on")
	return replace(profileMessage(p)), err
}

func (h *Handlers) export(ctx context.Context, req request) (chat.Reply, error) {
	if !req.CanAttach {
		return chat.Reply{}, refusal("I may not attach files in this channel. Use " + req.command("profile") + " in another one, or in a DM with me.")
	}
	all, err := h.game.Export(ctx, req.User, req.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	data, err := json.MarshalIndent(all, "", " ")
	return private(chat.Message{
		Text:  "Here is everything that I keep about you, from every server.",
		Files: []chat.File{{Name: "leapfrog-data.json", ContentType: "application/json", Description: "Your Leapfrog data", Data: data}},
	}), err
}

func (*Handlers) askErase(context.Context, request) (chat.Reply, error) {
	return replace(chat.Message{
		Text: lines(
			"**Erase everything about you, in every server?**",
			"Your boards, points, streaks, medals and bests go for good. Your places in ended rounds stay, with no name and no moves.",
		),
		Rows:    row(danger(button("Confirm", doErase)), button("Cancel", doCancel)),
		Private: true,
	}), nil
}

func (h *Handlers) erase(ctx context.Context, req request) (chat.Reply, error) {
	err := h.game.Erase(ctx, req.User, req.caller.Time)
	return replace(chat.Message{Text: "Erased. I keep nothing about you now.", Private: true}), err
}
