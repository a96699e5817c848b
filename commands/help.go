package commands

import (
	"cmp"
	"context"
	"fmt"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
	"leapfrog/render"
)

func (h *Handlers) help(ctx context.Context, req request) (chat.Reply, error) {
	profile, _ := h.game.Profile(ctx, req.User) // help must work with the store down
	grid, gridErr := example("xxx/x_o/ooo", "a2", "steps the x on a2 east into the gap", profile.Words)
	coins, coinErr := example("1111111111", "4-1", "jumps coin 4 over two coins onto coin 1", profile.Words)
	c := req.command
	rules := lines(
		"**The grid** · "+c("grid start")+", size 3 to learn it", grid,
		"**The coins** · "+c("coins play"), coins,
	)
	commands := lines(
		"**Playing**",
		"Tap the buttons under your board, or type "+c("move")+" and "+c("undo")+". "+c("board")+" brings your board back.",
		c("hint")+" says if you can still win. "+c("solve")+" shows the answer, "+c("stop")+" ends the round, and "+c("review")+" goes over your last game.",
		"**More puzzles**",
		c("daily")+" is one a day, in private. "+c("race")+" is a fresh one against the clock. "+c("puzzle")+" has classics and shared codes.",
		"**Winning**",
		"Par is the fewest moves possible. Wins without hints rank first, then the shortest line, then the fewest moves played, undone ones included.",
		fmt.Sprintf("A win without help in the daily, or in your first %d races of the day, earns %d points, less one for each move over par (in coins, undone moves count too), but at least 1.", game.RacesPerDay, game.MaxPoints),
		"See "+c("leaderboard")+" and "+c("stats")+". The solver is public, so standings rest on honour.",
		small(c("profile")+" has boards in words for screen readers, and your data. "+c("settings")+" sets up the daily."),
	)
	return say(chat.Message{Text: rules, Private: true}, chat.Message{Text: commands, Private: true}), cmp.Or(gridErr, coinErr)
}

// example plays a move by the real rules, so that it cannot go out of date.
func example(position string, move puzzle.Move, does string, words bool) (string, error) {
	before, err := puzzle.Parse(position)
	if err != nil {
		return "", err
	}
	after, err := before.Play(move)
	if err != nil {
		return "", err
	}
	return lines(render.Goal(before), render.Rule(before), draw(before, words), fmt.Sprintf("`/move %s` %s:", move, does), draw(after, words)), nil
}
