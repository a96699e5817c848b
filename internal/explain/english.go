package explain

import (
	"fmt"
	"slices"
	"strconv"

	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// This file holds the English-only layout that [Answer] replaces.

// Stages lays out the line that r found from start. A plain line is one
// section that holds only its moves. The rotation method gets an introduction,
// which says so if it breaks start's rules, and then a section for each ring.
// Without a line there are no sections.
func Stages(start puzzle.Position, r solver.Result) []Section {
	if len(r.Moves) == 0 {
		return nil
	}
	g, ok := From(start, r).(puzzle.Grid)
	if !ok || len(r.Stages) == 0 {
		return []Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}
	}

	intro := Section{Lines: []string{
		"Turn the board half a circle, ring by ring. One lettered marker waits in the centre while the others chase each other round into the gap.",
	}}
	if note := Note(start, r); note != "" {
		intro.Lines = append(intro.Lines, note)
	}
	sections := []Section{intro}
	played := 0
	for i, stage := range r.Stages {
		letters := letterRing(stage.Ring)
		before := render.Lettered(g, letters)
		var err error
		if g, err = follow(g, stage.Moves, letters); err != nil {
			return Stages(start, solver.Result{Moves: r.Moves})
		}
		sections = append(sections, Section{
			Title: fmt.Sprintf("Stage %d: a ring of %d, moves %d to %d", i+1, len(stage.Ring), played+1, played+len(stage.Moves)),
			Board: beside(before, render.Lettered(g, letters)),
			Lines: []string{puzzle.FormatLine(stage.Moves)},
		})
		played += len(stage.Moves)
	}
	return sections
}

// letterRing names the markers of a ring A, B, C and so on.
func letterRing(ring []puzzle.Cell) map[puzzle.Cell]byte {
	letters := make(map[puzzle.Cell]byte, len(ring))
	for i, c := range ring {
		letters[c] = byte('A' + i)
	}
	return letters
}

// Families lays out every win of a coin puzzle. The first section gives the
// count. If r lists the wins, a section follows for each family: the wins that
// differ only in their last two moves, with the board at that point. Where
// start is its own mirror image, mirror images of wins are left out. Without a
// count there are no sections.
func Families(start puzzle.Position, r solver.Result) []Section {
	coins, ok := start.(puzzle.Coins)
	if !ok || r.Count == nil || r.Count.Sign() == 0 {
		return nil
	}
	summary := counted(r.Count.String(), "way") + " to win."
	if len(r.Solutions) == 0 {
		return []Section{{Lines: []string{summary, "Wins are listed for up to 14 coins."}}}
	}

	wins := slices.Clone(r.Solutions)
	slices.SortFunc(wins, func(a, b []puzzle.Move) int { return slices.Compare(places(a), places(b)) })
	if start.Mirror() == start {
		wins = slices.DeleteFunc(wins, func(win []puzzle.Move) bool { return afterItsMirror(win, coins.Places()) })
	}
	families := group(start, wins)
	if len(wins) < len(r.Solutions) {
		summary += " Without mirror images that is " + grouped(strconv.Itoa(len(wins))) + "."
	}
	intro := Section{Lines: []string{summary}}
	if len(families) > 1 {
		intro.Lines = append(intro.Lines, fmt.Sprintf("They form %d families. Within a family, only the last two moves differ.", len(families)))
	}
	return append([]Section{intro}, families...)
}

// group makes a section of each run of sorted wins with the same opening.
func group(start puzzle.Position, wins [][]puzzle.Move) []Section {
	var families []Section
	var last []puzzle.Move
	for i, win := range wins {
		if opening := win[:max(len(win)-ending, 0)]; i == 0 || !slices.Equal(opening, last) {
			families, last = append(families, family(len(families)+1, start, opening)), opening
		}
		f := &families[len(families)-1]
		f.Lines = append(f.Lines, puzzle.FormatLine(win))
	}
	return families
}

func family(number int, start puzzle.Position, opening []puzzle.Move) Section {
	p, err := puzzle.Replay(start, opening)
	if len(opening) == 0 || err != nil {
		return Section{}
	}
	return Section{Title: fmt.Sprintf("Family %d, after %s", number, puzzle.FormatLine(opening)), Board: render.Board(p)}
}

// counted writes a number, given in digits, with its noun: "1 win", "4,464 wins".
func counted(digits, noun string) string {
	if digits != "1" {
		noun += "s"
	}
	return grouped(digits) + " " + noun
}

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// follow plays moves, and carries each letter along with its marker.
func follow(g puzzle.Grid, moves []puzzle.Move, letters map[puzzle.Cell]byte) (puzzle.Grid, error) {
	for _, m := range moves {
		next, err := g.Play(m)
		if err != nil {
			return g, err
		}
		from, _ := m.Cell()
		if letter, ok := letters[from]; ok {
			delete(letters, from)
			letters[g.Gap()] = letter
		}
		g = next.(puzzle.Grid)
	}
	return g, nil
}
