package view

import (
	"cmp"
	"fmt"

	"leapfrog/internal/draw"
	"leapfrog/internal/game"
	"leapfrog/internal/generator"
	"leapfrog/internal/shelf"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// title names a start.
func (v *View) title(start puzzle.Position) string {
	if n, ok := supply.OnShelf(start); ok {
		return v.voice.Phrase(shelf.Title(n))
	}
	return draw.ReleasedTitle(start)
}

// name tells a round from the others that a player may have open.
func (v *View) name(r game.Round) string {
	title := words.Text("Puzzle", v.title(r.Start.Position))
	switch r.Origin {
	case game.Daily:
		return v.say("name.daily", title, words.Text("Date", v.voice.Date(r.Day.Date())))
	case game.Fresh:
		return v.say("name.race", title, v.level(r.Level))
	case game.Practice:
		return v.say("name.practice", title)
	}
	return v.title(r.Start.Position)
}

// LevelName returns the entry that names a level.
func LevelName(level generator.Level) words.ID {
	return map[generator.Level]words.ID{generator.Easy: "choice.easy", generator.Medium: "choice.medium", generator.Hard: "choice.hard"}[level]
}

// KindName returns the entry that names a kind of puzzle.
func KindName(kind generator.Kind) words.ID {
	return map[generator.Kind]words.ID{generator.Grid: "choice.grid", generator.Coins: "choice.coins"}[kind]
}

func (v *View) level(level string) words.Arg {
	return words.Text("Level", v.say(LevelName(generator.Level(level))))
}

func (v *View) kind(kind generator.Kind) words.Arg { return words.Text("Kind", v.say(KindName(kind))) }

// par says "par" only where there is a proof.
func (v *View) par(p game.Puzzle) string {
	switch {
	case p.Par == 0:
		return v.say("result.noPar")
	case p.Proven:
		return v.say("result.par", words.Int("Par", p.Par))
	}
	return v.say("result.bestKnown", words.Int("Par", p.Par))
}

// result words a finish against par: "48 moves, par +3".
func (v *View) result(p game.Puzzle, f game.Finish) string {
	count := p.Count(f)
	text := v.say("common.moves", words.Count(count))
	if p.Start.FixedLength() {
		text = v.say("result.movesPlayed", words.Count(count))
	}
	moves, over := words.Text("Moves", text), words.Text("Over", fmt.Sprintf("%+d", count-p.Par))
	switch {
	case p.Par == 0:
	case count == p.Par && p.Proven:
		text = v.say("result.atPar", moves)
	case count == p.Par:
		text = v.say("result.atBestKnown", moves)
	case p.Proven:
		text = v.say("result.overPar", moves, over)
	default:
		text = v.say("result.overBestKnown", moves, over)
	}
	if f.Played > count {
		text = v.say("result.withPlayed", words.Text("Result", text), words.Count(f.Played))
	}
	return text
}

func (v *View) helped(h game.Help) string {
	return v.say([...]words.ID{game.Assisted: "result.assisted", game.Unranked: "result.unranked"}[h])
}

func (v *View) points(n int) string {
	if n == 0 {
		return ""
	}
	return v.say("result.points", words.Count(n))
}

// place is a medal or an ordinal. A number and a full stop would make a list,
// which Discord renumbers, and ties would be lost.
func (v *View) place(rank int) string {
	switch {
	case rank == 0:
		return "▫️"
	case rank <= 3:
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	}
	return v.voice.Ordinal(rank)
}

// standing is one row of a round's table.
func (v *View) standing(r game.Round, s game.Standing, rank int) string {
	who := v.mention(s.Player)
	if r.Mode == game.Together {
		who = cmp.Or(v.mentions(s.Crew), v.mention(""))
	}
	var how string
	switch {
	case s.Struck:
		how = v.say("result.struck")
	case s.Finished():
		how = dotted(v.result(r.Puzzle, s.Best), v.helped(s.Best.Help), v.points(s.Points))
	case r.Closed():
		how = v.say("result.unfinished")
	default:
		how = v.say("result.playing", words.Count(s.Length))
	}
	return v.place(rank) + " " + dotted(who, how)
}

// standings is the top of a round's table.
func (v *View) standings(s game.Standings, most int) string {
	if s.Counting {
		return v.say("result.counting")
	}
	var text []string
	ranks := s.Ranks()
	shown := min(most, len(s.Rows))
	for i, row := range s.Rows[:shown] {
		text = append(text, v.standing(s.Round, row, ranks[i]))
	}
	return lines(append(text, v.andMore(len(s.Rows)+s.Unlisted-shown))...)
}

func (v *View) andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return v.say("result.andMore", words.Count(n))
}
