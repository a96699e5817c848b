package commands

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach/lesson"
	"leapfrog/internal/words"
)

func (h *Handlers) learn(ctx context.Context, req *request) (chat.Reply, error) {
	typed, err := req.typed("lesson")
	if err != nil {
		return chat.Reply{}, err
	}
	if strings.TrimSpace(typed) == "" {
		return h.resume(ctx, req)
	}
	l, ok := readLesson(req, typed)
	if !ok {
		return chat.Reply{}, view.Refuse("refuse.noLesson", words.Int("Most", len(lesson.Ladder())))
	}
	return h.openLesson(ctx, req, l)
}

// readLesson takes a lesson's key, number or label, or a part of just one title.
func readLesson(req *request, typed string) (lesson.Lesson, bool) {
	ladder := lesson.Ladder()
	key := strings.ToLower(strings.TrimSpace(typed))
	if n, err := strconv.Atoi(key); err == nil {
		if n < 1 || n > len(ladder) {
			return lesson.Lesson{}, false
		}
		return ladder[n-1], true
	}
	if value, isLabel := view.Value(key); isLabel {
		key = value
	}
	l, _, ok := supply.FindLesson(key)
	if matches := req.view.LessonChoices(typed); !ok && len(matches) == 1 {
		l, _, ok = supply.FindLesson(matches[0].Value)
	}
	return l, ok
}

// resume goes back to an unfinished lesson, or on to the next that has not been passed.
func (h *Handlers) resume(ctx context.Context, req *request) (chat.Reply, error) {
	b, open, err := h.game.OpenLesson(ctx, req.caller)
	if err != nil {
		return chat.Reply{}, err
	}
	if open && !b.Passed() {
		return h.enter(ctx, req, b.Round.ID, false)
	}
	progress, err := h.game.Progress(ctx, req.User)
	if err != nil {
		return chat.Reply{}, err
	}
	ladder := lesson.Ladder()
	_, last, _ := supply.FindLesson(b.Round.Topic)
	for _, l := range slices.Concat(ladder[last:], ladder[:last]) {
		if !slices.Contains(progress.Lessons, l.Key) {
			return h.openLesson(ctx, req, l)
		}
	}
	return say(req.view.Lessons(progress.Lessons)), nil
}

func (h *Handlers) tapLesson(ctx context.Context, req *request, press control.Learn) (chat.Reply, error) {
	l, _, ok := supply.FindLesson(press.Lesson)
	if !ok {
		return unknown(ctx, req)
	}
	reply, err := h.openLesson(ctx, req, l)
	reply.Update = req.MessagePrivate
	return reply, err
}

func (h *Handlers) openLesson(ctx context.Context, req *request, l lesson.Lesson) (chat.Reply, error) {
	b, err := h.game.Learn(ctx, req.caller, supply.Lesson(l))
	if err != nil {
		return chat.Reply{}, err
	}
	return say(req.view.Board(b)...), nil
}

func (h *Handlers) lessons(ctx context.Context, req *request) (chat.Reply, error) {
	progress, err := h.game.Progress(ctx, req.User)
	return say(req.view.Lessons(progress.Lessons)), err
}
