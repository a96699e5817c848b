package commands

import (
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/solver"
)

const (
	maxMinutes  = 1440
	raceMinutes = 10
	maxTyped    = 2000
)

// Commands lists the slash commands to register.
func (*Handlers) Commands() []chat.Command {
	mode := chat.Option{Name: "mode", Description: "race: a private board each. together: one board for all.", Choices: choices(game.Race, game.Together)}
	minutes := chat.Option{Name: "minutes", Description: "End the round after this many minutes", Type: chat.Integer, Min: 1, Max: maxMinutes}
	return slices.Concat(classicCommands(mode, minutes), []chat.Command{
		{Name: "race", Description: "Start a timed race on a fresh puzzle, for points", Options: []chat.Option{
			{Name: "puzzle", Description: "Which kind of puzzle", Required: true, Choices: choices(kinds()...)},
			{Name: "level", Description: "How many traps it has (default medium)", Choices: choices(levels()...)},
			{Name: "minutes", Description: "How long the race lasts (default 10)", Type: chat.Integer, Min: 1, Max: maxMinutes},
		}},
		{Name: "daily", Description: "Play today's puzzle, in private"},
		{Name: "puzzle", Description: "Start a named classic, a shared code or your own position", Options: []chat.Option{
			{Name: "which", Description: "A name, a code, or a position such as xxx/x_o/ooo", Required: true, Autocomplete: true}, mode, minutes,
		}},
		{Name: "move", Description: "Play one move, or a whole line", Options: []chat.Option{
			{Name: "moves", Description: "Such as c2, or 4-1 6-9", Required: true, Autocomplete: true},
		}},
		{Name: "undo", Description: "Take moves back", Options: []chat.Option{
			{Name: "count", Description: "How many (default 1)", Type: chat.Integer, Min: 1, Max: game.MaxLine},
		}},
		{Name: "board", Description: "Show your board again"},
		{Name: "hint", Description: "Can you still win, and what is the next move?"},
		{Name: "solve", Description: "Show the answer, to everyone or just to you", Options: []chat.Option{
			{Name: "method", Description: "best (default), the books' direct, rotation (5×5), or all (coins)", Choices: choices(methods()...)},
		}},
		{Name: "stop", Description: "End this channel's round without showing the answer"},
		{Name: "review", Description: "Go through your last game, move by move"},
		{Name: "leaderboard", Description: "Who has the most points here", Options: []chat.Option{
			{Name: "period", Description: "This week (default), this month, or all time", Choices: choices(periods()...)},
		}},
		{Name: "stats", Description: "A player's points, streak, medals and bests", Options: []chat.Option{
			{Name: "player", Description: "Whose (default yours)", Type: chat.User},
		}},
		{Name: "settings", Description: "Set up this server's daily, or strike a result", ManagerOnly: true, Options: []chat.Option{
			{Name: "channel", Description: "Post each new daily here", Type: chat.Channel},
			{Name: "hour", Description: "The hour at which the day turns, 0 to 23", Type: chat.Integer, Max: 23},
			{Name: "timezone", Description: "Such as Europe/London", Autocomplete: true, MaxLength: 64},
			{Name: "post", Description: "False stops the daily's posts", Type: chat.Boolean},
			{Name: "strike", Description: "Choose one of this player's results to strike", Type: chat.User},
		}},
		{Name: "profile", Description: "Boards in words, a copy of your data, or erasing it"},
		{Name: "help", Description: "How to play"},
	})
}

func methods() []solver.Method {
	return []solver.Method{solver.Best, solver.Direct, solver.Rotation, solver.All}
}

func periods() []game.Period { return []game.Period{game.Week, game.Month, game.AllTime} }

func choices[T ~string](values ...T) []chat.Choice {
	list := make([]chat.Choice, len(values))
	for i, v := range values {
		list[i] = chat.Choice{Name: string(v), Value: string(v)}
	}
	return list
}
