package commands

import (
	"cmp"
	"context"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

func profileRoutes() []route {
	return []route{
		command("profile", profile),
		button("profile", profile),
		button("style", func(ctx context.Context, r *request, style string) (chat.Reply, error) {
			err := setStyle(ctx, r, style)
			return replace(r.view.Profile(r.prefs.Language)), err
		}).inPlace(),
		button("board-style", func(ctx context.Context, r *request, round, style string) (chat.Reply, error) {
			if err := setStyle(ctx, r, style); err != nil {
				return refuse(err)
			}
			return r.redraw(r.app.Open(ctx, r.who, game.Target{Round: round}))
		}).inPlace(),
		button("export", export),
		button("erase", func(_ context.Context, r *request) (chat.Reply, error) {
			return replace(r.view.AskErase()), nil
		}).inPlace(),
		button("erase-yes", func(ctx context.Context, r *request) (chat.Reply, error) {
			return replace(r.view.Erased()), r.app.Erase(ctx, r.who, r.cards.Forget)
		}).inPlace(),
	}
}

// automatic is the language that follows Discord's.
const automatic = "auto"

func (h *Handlers) languages() []string { return append([]string{automatic}, h.views.Languages()...) }

// language returns the language to store, if one was given. The automatic one is empty.
func (r *request) language() (*string, error) {
	typed, given := r.Options["language"]
	if !given {
		return nil, nil
	}
	language, err := oneOf("language", typed, "", r.languages()...)
	if language == automatic {
		language = ""
	}
	return &language, err
}

func profile(ctx context.Context, r *request) (chat.Reply, error) {
	language, err := r.language()
	if style, given := r.Options["style"]; given && err == nil {
		err = setStyle(ctx, r, style)
	}
	if language != nil && err == nil {
		r.prefs.Language = *language
		r.adopt(r.prefs)
		err = r.app.SetLanguage(ctx, r.who, *language)
	}
	return say(r.view.Profile(r.prefs.Language)), err
}

func setStyle(ctx context.Context, r *request, typed string) error {
	style, err := oneOf("style", typed, "", view.Styles()...)
	if err != nil {
		return err
	}
	r.prefs.Style = string(style)
	r.adopt(r.prefs)
	return r.app.SetStyle(ctx, r.who, string(style))
}

func export(ctx context.Context, r *request) (chat.Reply, error) {
	all, err := r.app.Export(ctx, r.who)
	if err != nil {
		return refuse(err)
	}
	messages, err := r.view.Export(all, cmp.Or(r.FileLimit, chat.UsualFileLimit))
	return say(messages...), err
}
