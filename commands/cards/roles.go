package cards

import (
	"context"
	"strings"

	"leapfrog/commands/view"
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/role"
	"leapfrog/internal/words"
)

// ping is the job that takes over from a press that Discord was too busy for.
func (r run) ping(ctx context.Context) error {
	user, wish, _ := strings.Cut(r.job.Subject, "/")
	_, err := r.Ping(ctx, r.job.Space, user, wish == "on")
	if _, refused := app.RefusalOf(err, r.Now()); refused {
		return nil
	}
	return err
}

func (r run) passTrophy(ctx context.Context) error {
	return r.PassTrophy(ctx, r.job.Space, r.job.Subject, func(t contest.Trophy, why role.Refusal) error {
		return r.announce(ctx, t.Channel, t.Role+t.Holder, func(v *view.View) chat.Message { return v.RoleNotPassed(t.Role, words.ID(why)) })
	})
}
