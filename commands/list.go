package commands

import (
	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

const (
	maxMinutes  = 1440
	raceMinutes = 10
)

// Commands lists the slash commands to register. The list is shared: do not change it.
func (h *Handlers) Commands() []chat.Command { return h.list() }

// A lister describes commands in every language.
type lister struct {
	views     *view.Maker
	languages []string
}

func (l lister) commands() []chat.Command {
	mode := l.option("mode", "option.mode", chat.Option{Choices: named(l, modes(), modeName)})
	minutes := l.option("minutes", "option.minutes", between(1, maxMinutes))
	kinds, levels := named(l, supply.Kinds(), view.KindName), named(l, supply.Levels(), view.LevelName)
	event := l.option("event", "option.event", chat.Option{Autocomplete: true})
	name := l.option("name", "option.eventName", chat.Option{MaxLength: maxEventTitle})
	start := l.option("start", "option.eventStart", chat.Option{Autocomplete: true, MaxLength: 100})
	prize := l.option("prize", "option.eventPrize", chat.Option{MaxLength: maxEventTitle})
	return []chat.Command{
		l.group("grid", "command.grid", l.command("start", "command.gridStart",
			l.option("size", "option.size", needed(between(teach.MinGrid, teach.MaxGrid))),
			l.option("rules", "option.rules", chat.Option{Choices: named(l, gridRules(), rulesName)}), mode, minutes)),
		l.group("coins", "command.coins", l.command("play", "command.coinsPlay",
			l.option("count", "option.coins", between(teach.MinCoins, teach.MaxPlaces)), mode, minutes)),
		l.command("race", "command.race",
			l.option("puzzle", "option.kind", needed(chat.Option{Choices: kinds})),
			l.option("level", "option.level", chat.Option{Choices: levels}),
			l.option("minutes", "option.raceMinutes", between(1, maxMinutes))),
		l.command("daily", "command.daily"),
		l.command("learn", "command.learn", l.option("lesson", "option.lesson", chat.Option{Autocomplete: true})),
		l.command("train", "command.train", l.option("puzzle", "option.kind", chat.Option{Choices: kinds})),
		l.command("duel", "command.duel",
			l.option("opponent", "option.opponent", needed(chat.Option{Type: chat.User})),
			l.option("puzzle", "option.duelKind", chat.Option{Choices: kinds}),
			l.option("level", "option.level", chat.Option{Choices: levels})),
		forManagers(l.group("event", "command.event",
			l.command("create", "command.eventCreate",
				name,
				l.option("puzzles", "option.eventLegs", between(1, game.MaxLegs)),
				l.option("puzzle", "option.eventKind", chat.Option{Choices: kinds}),
				l.option("level", "option.level", chat.Option{Choices: levels}),
				start,
				l.option("hours", "option.eventHours", between(1, maxEventHours)),
				l.option("weekly", "option.eventWeekly", chat.Option{Type: chat.Boolean}),
				l.option("role", "option.eventRole", chat.Option{Type: chat.Role}),
				prize),
			l.command("edit", "command.eventEdit", event, name, start,
				l.option("hours", "option.newHours", between(1, maxEventHours)),
				l.option("channel", "option.eventChannel", chat.Option{Type: chat.Channel}), prize),
			l.command("list", "command.eventList"),
			l.command("cancel", "command.eventCancel", event))),
		l.command("puzzle", "command.puzzle", l.option("which", "option.which", needed(chat.Option{Autocomplete: true})), mode, minutes),
		l.command("move", "command.move", l.option("moves", "option.moves", needed(chat.Option{Autocomplete: true}))),
		l.command("undo", "command.undo", l.option("count", "option.undoCount", between(1, game.MaxLine))),
		l.command("board", "command.board"),
		l.command("hint", "command.hint"),
		l.command("solve", "command.solve", l.option("method", "option.method", chat.Option{Choices: named(l, methods(), methodName)})),
		l.command("stop", "command.stop"),
		l.command("review", "command.review"),
		l.command("leaderboard", "command.leaderboard", l.option("period", "option.period", chat.Option{Choices: named(l, view.Periods(), periodName)})),
		l.command("stats", "command.stats", l.option("player", "option.player", chat.Option{Type: chat.User})),
		forManagers(l.command("settings", "command.settings",
			l.option("channel", "option.channel", chat.Option{Type: chat.Channel}),
			l.option("hour", "option.hour", between(0, 23)),
			l.option("timezone", "option.timezone", chat.Option{Autocomplete: true, MaxLength: 64}),
			l.option("post", "option.post", chat.Option{Type: chat.Boolean}),
			l.option("strike", "option.strike", chat.Option{Type: chat.User}),
			l.option("role", "option.pingRole", chat.Option{Type: chat.Role}),
			l.option("ping", "option.ping", chat.Option{Type: chat.Boolean}),
			l.option("language", "option.serverLanguage", chat.Option{Choices: l.languageChoices()}))),
		l.command("profile", "command.profile",
			l.option("style", "option.style", chat.Option{Choices: named(l, view.Styles(), view.StyleName)}),
			l.option("language", "option.language", chat.Option{Choices: l.languageChoices()})),
		l.command("help", "command.help"),
	}
}

func (l lister) command(name string, about words.ID, options ...chat.Option) chat.Command {
	d := l.views.Describe(about)
	return chat.Command{Name: name, Description: d.English, Translated: d.Translated, Options: options}
}

func (l lister) group(name string, about words.ID, subcommands ...chat.Command) chat.Command {
	c := l.command(name, about)
	c.Subcommands = subcommands
	return c
}

func forManagers(c chat.Command) chat.Command {
	c.ManagerOnly = true
	return c
}

func (l lister) option(name string, about words.ID, o chat.Option) chat.Option {
	d := l.views.Describe(about)
	o.Name, o.Description, o.Translated = name, d.English, d.Translated
	return o
}

func between(least, most int) chat.Option {
	return chat.Option{Type: chat.Integer, Min: least, Max: most}
}

func needed(o chat.Option) chat.Option {
	o.Required = true
	return o
}

// named offers values, each under its entry's words.
func named[T ~string](l lister, values []T, name func(T) words.ID) []chat.Choice {
	choices := make([]chat.Choice, len(values))
	for i, value := range values {
		d := l.views.Describe(name(value))
		choices[i] = chat.Choice{Name: d.English, Value: string(value), Translated: d.Translated}
	}
	return choices
}

// languageChoices names each language as it names itself.
func (l lister) languageChoices() []chat.Choice {
	choices := named(l, l.languages[:1], func(string) words.ID { return "choice.auto" })
	for _, language := range l.languages[1:] {
		choices = append(choices, chat.Choice{Name: l.views.LanguageName(language), Value: language})
	}
	return choices
}

// soloMode opens a board of one's own, and starts no round in the channel.
const soloMode game.Mode = "solo"

func modes() []game.Mode { return []game.Mode{game.Race, game.Together, soloMode} }

func modeName(m game.Mode) words.ID {
	return map[game.Mode]words.ID{game.Race: "choice.race", game.Together: "choice.together", soloMode: "choice.solo"}[m]
}

func gridRules() []puzzle.Rules { return []puzzle.Rules{puzzle.Standard, puzzle.Classic, puzzle.Free} }

func rulesName(r puzzle.Rules) words.ID {
	return map[puzzle.Rules]words.ID{puzzle.Standard: "choice.standard", puzzle.Classic: "choice.classic", puzzle.Free: "choice.free"}[r]
}

func methods() []solver.Method {
	return []solver.Method{solver.Best, solver.Direct, solver.Rotation, solver.All}
}

func methodName(m solver.Method) words.ID {
	return map[solver.Method]words.ID{solver.Best: "choice.best", solver.Direct: "choice.direct", solver.Rotation: "choice.rotation", solver.All: "choice.all"}[m]
}

func periodName(p score.Period) words.ID {
	return map[score.Period]words.ID{score.Week: "choice.week", score.Month: "choice.month", score.AllTime: "choice.allTime", score.LastWeek: "choice.lastWeek", score.LastMonth: "choice.lastMonth"}[p]
}
