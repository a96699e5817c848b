package commands

import (
	"context"
	"strconv"
	"strings"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
)

func learnRoutes() []route {
	return []route{
		command("learn", learn),
		button("learn", func(ctx context.Context, r *request, key string) (chat.Reply, error) {
			return r.redraw(r.app.Learn(ctx, r.who, key))
		}).inPlace(),
		button("resume", resumeLessons),
		button("lessons", listLessons),
		command("help", func(_ context.Context, r *request) (chat.Reply, error) {
			return say(r.view.Help("")), nil
		}).offline(),
		button("help", func(_ context.Context, r *request, page string) (chat.Reply, error) {
			return r.inPlace(r.view.Help(page)), nil
		}).inPlace(),
	}
}

func learn(ctx context.Context, r *request) (chat.Reply, error) {
	typed, err := r.typed("lesson")
	if err != nil {
		return refuse(err)
	}
	if strings.TrimSpace(typed) == "" {
		return resumeLessons(ctx, r)
	}
	key, ok := readLesson(r, typed)
	if !ok {
		return refuse(app.Refuse("refuse.noLesson", words.Int("Most", len(teach.Ladder()))))
	}
	return r.deal(r.app.Learn(ctx, r.who, key))
}

// readLesson takes a lesson's key, number or label, or a part of just one title.
func readLesson(r *request, typed string) (key string, ok bool) {
	ladder := teach.Ladder()
	key = strings.ToLower(strings.TrimSpace(typed))
	if n, err := strconv.Atoi(key); err == nil {
		if n < 1 || n > len(ladder) {
			return "", false
		}
		return ladder[n-1].Key, true
	}
	if value, isLabel := view.Value(key); isLabel {
		key = value
	}
	_, _, ok = teach.FindLesson(key)
	if matches := r.view.LessonChoices(typed); !ok && len(matches) == 1 {
		return matches[0].Value, true
	}
	return key, ok
}

func resumeLessons(ctx context.Context, r *request) (chat.Reply, error) {
	b, passed, err := r.app.ResumeLessons(ctx, r.who)
	if passed != nil {
		return say(r.view.Lessons(passed)), nil
	}
	return r.deal(b, err)
}

func listLessons(ctx context.Context, r *request) (chat.Reply, error) {
	progress, err := r.app.Progress(ctx, r.who)
	return say(r.view.Lessons(progress.Lessons)), err
}
