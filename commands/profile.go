package commands

import (
	"context"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/render"
)

// automatic is the language that follows Discord's.
const automatic = "auto"

func (h *Handlers) languages() []string { return append([]string{automatic}, h.views.Languages()...) }

// readLanguage returns the language to store, which is empty for the automatic one.
func (h *Handlers) readLanguage(typed string) (string, error) {
	language, err := oneOf("language", typed, "", h.languages()...)
	if language == automatic {
		return "", nil
	}
	return language, err
}

func (h *Handlers) profile(ctx context.Context, req *request) (chat.Reply, error) {
	typed, setLanguage := req.Options["language"]
	language, err := h.readLanguage(typed)
	if setLanguage && err != nil {
		return chat.Reply{}, err
	}
	if style, ok := req.Options["style"]; ok {
		if err := h.setStyle(ctx, req, style); err != nil {
			return chat.Reply{}, err
		}
	}
	if setLanguage {
		if err := h.game.SetLanguage(ctx, req.User, language); err != nil {
			return chat.Reply{}, err
		}
		req.prefs.Language = language
		req.adopt(req.prefs)
	}
	return say(req.view.Profile(req.prefs.Language)), nil
}

func (h *Handlers) setStyle(ctx context.Context, req *request, typed string) error {
	style, err := oneOf("style", typed, "", view.Styles()...)
	if err != nil {
		return err
	}
	req.prefs.Style = string(style)
	req.adopt(req.prefs)
	return h.game.SetStyle(ctx, req.User, string(style))
}

func (h *Handlers) tapStyle(ctx context.Context, req *request, press control.Style) (chat.Reply, error) {
	err := h.setStyle(ctx, req, press.Style)
	return replace(req.view.Profile(req.prefs.Language)), err
}

func (h *Handlers) tapWords(ctx context.Context, req *request, press control.Words) (chat.Reply, error) {
	style := render.ASCII
	if press.On {
		style = render.Spoken
	}
	return h.tapStyle(ctx, req, control.Style{Style: string(style)})
}

func chooseStyle(_ context.Context, req *request, press control.Styles) (chat.Reply, error) {
	return say(req.view.ChooseStyle(press.Round)), nil
}

func (h *Handlers) tapBoardStyle(ctx context.Context, req *request, press control.BoardStyle) (chat.Reply, error) {
	if err := h.setStyle(ctx, req, press.Style); err != nil {
		return chat.Reply{}, err
	}
	return h.act(ctx, req, game.Target{Round: press.Round}, game.Open)
}

func (h *Handlers) export(ctx context.Context, req *request) (chat.Reply, error) {
	all, err := h.privacy.Export(ctx, req.User, req.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	messages, err := req.view.Export(all)
	return say(messages...), err
}

func askErase(_ context.Context, req *request) (chat.Reply, error) {
	return replace(req.view.AskErase()), nil
}

func (h *Handlers) erase(ctx context.Context, req *request) (chat.Reply, error) {
	spaces, err := h.privacy.SpacesOf(ctx, req.User)
	if err == nil {
		err = h.cards.Forget(ctx, spaces, req.User)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return replace(req.view.Erased()), h.privacy.Erase(ctx, req.User, spaces, req.caller.Time)
}
