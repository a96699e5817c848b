package commands

import (
	"fmt"
	"strconv"

	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/render"
)

// title names a start.
func title(start game.Position) string {
	if n, ok := onShelf(start.Position); ok {
		return n.Title
	}
	return render.Title(start.Position)
}

// name tells a round from the others that a player may have open.
func name(r game.Round) string {
	switch r.Origin {
	case game.Daily:
		return "Daily for " + r.Day.Date().Format("2 Jan") + ": " + title(r.Start)
	case game.Fresh:
		return "Race: " + title(r.Start) + ", " + r.Level
	case game.Practice:
		return "Practice: " + title(r.Start)
	}
	return title(r.Start)
}

// parWord is "par" only where there is a proof.
func parWord(p game.Puzzle) string {
	if p.Proven {
		return "par"
	}
	return "best known"
}

func par(p game.Puzzle) string {
	if p.Par == 0 {
		return "no par yet"
	}
	return parWord(p) + " " + strconv.Itoa(p.Par)
}

// result words a finish against par: "48 moves, par +3".
func result(p game.Puzzle, f game.Finish) string {
	text := english.Count(p.Count(f), "move")
	if p.Start.FixedLength() {
		text += " played"
	}
	switch over := p.Count(f) - p.Par; {
	case p.Par == 0:
	case over == 0:
		text += ", " + parWord(p)
	default:
		text += fmt.Sprintf(", %s %+d", parWord(p), over)
	}
	if f.Played > p.Count(f) {
		text += fmt.Sprintf(" (%d played)", f.Played)
	}
	return text
}

func helpWord(h game.Help) string {
	return [...]string{game.Assisted: "assisted", game.Unranked: "unranked"}[h]
}

// place is a medal or an ordinal. A number and a full stop would make a list,
// which Discord renumbers, and ties would be lost.
func place(rank int) string {
	switch {
	case rank == 0:
		return "▫️"
	case rank <= 3:
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	case rank%100/10 == 1 || rank%10 == 0 || rank%10 > 3:
		return strconv.Itoa(rank) + "th"
	}
	return strconv.Itoa(rank) + [...]string{"st", "nd", "rd"}[rank%10-1]
}

func points(n int) string {
	if n == 0 {
		return ""
	}
	return english.Count(n, "point")
}

// standing is one row of a round's table.
func standing(r game.Round, s game.Standing, rank int) string {
	who := mention(s.Player)
	if r.Mode == game.Together {
		if who = mentions(s.Crew); who == "" {
			who = mention("")
		}
	}
	var how string
	switch {
	case s.Struck:
		how = "struck by a moderator"
	case s.Finished():
		how = dotted(result(r.Puzzle, s.Best), helpWord(s.Best.Help), points(s.Points))
	case r.Closed():
		how = "did not finish"
	default:
		how = "playing, " + english.Count(s.Length, "move") + " in"
	}
	return place(rank) + " " + dotted(who, how)
}

// standings is the top of a round's table.
func standings(v game.View, most int) string {
	var rows []string
	for i, rank := range v.Ranks()[:min(most, len(v.Standings))] {
		rows = append(rows, standing(v.Round, v.Standings[i], rank))
	}
	if more := len(v.Standings) - most; more > 0 {
		rows = append(rows, fmt.Sprintf("…and %d more", more))
	}
	return lines(rows...)
}
