package view

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Title names a start.
func (v *View) Title(start puzzle.Position) string {
	if n, ok := supply.OnShelf(start); ok {
		title, _ := n.Phrases()
		return v.voice.Phrase(title)
	}
	return v.painter(v.Style).Title(start)
}

// LevelName returns the entry that names a level.
func LevelName(level supply.Level) words.ID {
	return map[supply.Level]words.ID{supply.Easy: "choice.easy", supply.Medium: "choice.medium", supply.Hard: "choice.hard"}[level]
}

// KindName returns the entry that names a kind of puzzle.
func KindName(kind supply.Kind) words.ID {
	for _, k := range teach.Kinds() {
		if k.Name == string(kind) {
			return k.Title
		}
	}
	return ""
}

func (v *View) level(level string) words.Arg {
	return words.Text("Level", v.say(LevelName(supply.Level(level))))
}

func (v *View) kind(kind supply.Kind) words.Arg { return words.Text("Kind", v.say(KindName(kind))) }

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
	if count > f.Moves {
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

// place is a medal or an ordinal. A bare number and full stop would make a
// list, which Discord renumbers, and ties would be lost.
func (v *View) place(rank int) string {
	switch {
	case rank == 0:
		return "▫️"
	case rank <= 3:
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	}
	return strings.Replace(v.voice.Ordinal(rank), ".", `\.`, 1)
}

// stopwatch writes one of a table's times. It shows tenths of a second, or
// thousandths if that is what parts it from the row above or below.
func stopwatch(times []time.Duration, i int) string {
	const tenth = 100 * time.Millisecond
	t := times[i]
	fraction := fmt.Sprint(int(t % time.Second / tenth))
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(times) && times[j] != t && times[j]/tenth == t/tenth {
			fraction = fmt.Sprintf("%03d", t%time.Second/time.Millisecond)
		}
	}
	hours, minutes, seconds := int(t.Hours()), int(t.Minutes())%60, int(t.Seconds())%60
	if hours > 0 {
		return fmt.Sprintf("%d:%02d:%02d.%s", hours, minutes, seconds, fraction)
	}
	return fmt.Sprintf("%d:%02d.%s", minutes, seconds, fraction)
}

// A Row is one line of some standings.
type Row struct {
	Rank   int // 0 for none
	Users  []string
	Result string // all that decided its place
}

func (v *View) writeRows(rows []Row) (text []string) {
	for _, r := range rows {
		text = append(text, v.place(r.Rank)+" "+dotted(cmp.Or(v.mentions(r.Users), v.mention("")), r.Result))
	}
	return text
}

// table writes some rows of a round's standings.
func (v *View) table(s game.Standings, from, to int) []string {
	return v.writeRows(v.roundRows(s, from, to))
}

func (v *View) roundRows(s game.Standings, from, to int) (rows []Row) {
	r, ranks := s.Round, s.Ranks()
	times := make([]time.Duration, min(to+1, len(s.Rows)))
	for i := range times {
		times[i] = r.Took(s.Rows[i].Best)
	}
	for i := from; i < to; i++ {
		var took string
		if r.Format().TieByTime && ranks[i] > 0 {
			took = stopwatch(times, i)
		}
		rows = append(rows, Row{ranks[i], s.Rows[i].Users(), v.standing(r, s.Rows[i], took)})
	}
	return rows
}

func (v *View) standing(r game.Round, s game.Standing, took string) string {
	switch {
	case s.Struck:
		return v.say("result.struck")
	case s.Barred:
		return v.say("result.barred")
	case s.Finished():
		return dotted(v.result(r.Puzzle, s.Best), took, v.helped(s.Best.Help), v.points(s.Points))
	case r.Ended.Outage && !s.Done:
		return v.say("result.cutOff")
	case r.Closed(), s.Done:
		return v.say("result.unfinished")
	}
	return v.say("result.playing", words.Count(s.Length))
}

// standings is the top of a round's table.
func (v *View) standings(s game.Standings, most int) string {
	if s.Counting {
		return v.say("result.counting")
	}
	shown := min(most, len(s.Rows))
	return lines(append(v.table(s, 0, shown), v.andMore(len(s.Rows)+s.Unlisted-shown))...)
}

func (v *View) andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return v.say("result.andMore", words.Count(n))
}
