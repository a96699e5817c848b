package app

import (
	"context"
	"slices"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
)

// Progress returns the player's lessons and ratings.
func (a *App) Progress(ctx context.Context, who Player) (game.Progress, error) {
	return a.game.Progress(ctx, who.User)
}

// Learn opens the lesson with a key.
func (a *App) Learn(ctx context.Context, who Player, key string) (Board, error) {
	l, _, ok := teach.FindLesson(key)
	if !ok {
		return Board{}, Refuse("refuse.unknown")
	}
	return who.opened(a.game.Learn(ctx, who.Caller, supply.Lesson(l)))
}

// ResumeLessons goes back to an unfinished lesson, or on to the next that has
// not been passed. Once all have been, it lists them instead.
func (a *App) ResumeLessons(ctx context.Context, who Player) (b Board, passed []string, err error) {
	last, open, err := a.game.OpenLesson(ctx, who.Caller)
	if err != nil {
		return b, nil, err
	}
	if open && !last.Passed() {
		b, err = a.Join(ctx, who, last.Round.ID)
		return b, nil, err
	}
	progress, err := a.Progress(ctx, who)
	if err != nil {
		return b, nil, err
	}
	ladder := teach.Ladder()
	_, from, _ := teach.FindLesson(last.Round.Topic)
	for _, l := range slices.Concat(ladder[from:], ladder[:from]) {
		if !slices.Contains(progress.Lessons, l.Key) {
			b, err = a.Learn(ctx, who, l.Key)
			return b, nil, err
		}
	}
	return b, progress.Lessons, nil
}
