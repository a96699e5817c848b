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
			err := setPrefs(ctx, r, &style, nil)
			return replace(r.view.Profile(r.prefs.Language)), err
		}).inPlace(),
		button("board-style", func(ctx context.Context, r *request, round, style string) (chat.Reply, error) {
			if err := setPrefs(ctx, r, &style, nil); err != nil {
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
	if err != nil {
		return refuse(err)
	}
	var style *string
	if typed, given := r.Options["style"]; given {
		style = &typed
	}
	if style != nil || language != nil {
		err = setPrefs(ctx, r, style, language)
	}
	return say(r.view.Profile(r.prefs.Language)), err
}

// setPrefs stores what is not nil, and has the reply follow it.
func setPrefs(ctx context.Context, r *request, typedStyle, language *string) error {
	var style *string
	if typedStyle != nil {
		chosen, err := oneOf("style", *typedStyle, "", view.Styles()...)
		if err != nil {
			return err
		}
		style = new(string(chosen))
	}
	r.prefs.Style, r.prefs.Language = *cmp.Or(style, &r.prefs.Style), *cmp.Or(language, &r.prefs.Language)
	r.adopt(r.prefs)
	return r.app.SetPrefs(ctx, r.who, style, language)
}

func export(ctx context.Context, r *request) (chat.Reply, error) {
	all, err := r.app.Export(ctx, r.who)
	if err != nil {
		return refuse(err)
	}
	messages, err := r.view.Export(all, cmp.Or(r.FileLimit, chat.UsualFileLimit))
	return say(messages...), err
}
