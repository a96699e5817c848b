package commands

import (
	"cmp"
	"context"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/render"
)

func profileRoutes() []route {
	return []route{
		command("profile", profile),
		button("profile", profile),
		button("style", func(ctx context.Context, r *request, typed string) (chat.Reply, error) {
			r.Options = map[string]string{"style": typed}
			reply, err := profile(ctx, r)
			return replace(reply.Messages...), err
		}).inPlace(),
		button("board-style", func(ctx context.Context, r *request, round, typed string) (chat.Reply, error) {
			style, err := oneOf("style", typed, "", view.Styles()...)
			if err != nil {
				return refuse(err)
			}
			return r.redraw(r.app.Restyle(ctx, r.who, round, string(style)))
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

// profile stores the options that were given, and its reply follows them.
func profile(ctx context.Context, r *request) (chat.Reply, error) {
	language, err := r.language()
	var style *string
	if typed, given := r.Options["style"]; given && err == nil {
		var chosen render.Style
		chosen, err = oneOf("style", typed, "", view.Styles()...)
		style = new(string(chosen))
	}
	if err == nil && (style != nil || language != nil) {
		r.prefs.Style, r.prefs.Language = *cmp.Or(style, &r.prefs.Style), *cmp.Or(language, &r.prefs.Language)
		r.adopt(r.prefs)
		err = r.app.SetPrefs(ctx, r.who, style, language)
	}
	return say(r.view.Profile(r.prefs.Language)), err
}

func export(ctx context.Context, r *request) (chat.Reply, error) {
	all, err := r.app.Export(ctx, r.who)
	if err != nil {
		return refuse(err)
	}
	messages, err := r.view.Export(all, cmp.Or(r.FileLimit, chat.UsualFileLimit))
	return say(messages...), err
}
