package teach

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// ending is how many last moves may differ within a family. The last four
// single coins pair up in either order and either direction.
const ending = 2

// allWins gives the count of a coin puzzle's wins. If r lists them, a section
// follows for each family: the wins that differ only in their last two moves,
// with the board at that point. Where start is its own mirror image, mirror
// images of wins are left out.
func allWins(v *words.Voice, start puzzle.Coins, r solver.Result) []Section {
	intro := Section{Lines: []string{v.Say("explain.ways", words.Total(r.Count))}}
	if len(r.Solutions) == 0 {
		intro.Lines = append(intro.Lines, v.Say("explain.tooManyToList"))
		return []Section{intro}
	}

	wins := slices.Clone(r.Solutions)
	slices.SortFunc(wins, func(a, b []puzzle.Move) int { return slices.Compare(places(a), places(b)) })
	if start.Mirror() == puzzle.Position(start) {
		wins = slices.DeleteFunc(wins, func(win []puzzle.Move) bool { return afterItsMirror(win, start.Places()) })
	}
	if len(wins) < len(r.Solutions) {
		intro.Lines = append(intro.Lines, v.Say("explain.withoutMirrors", words.Grouped("Number", len(wins))))
	}
	families := byOpening(v, start, wins)
	if len(families) > 1 {
		intro.Lines = append(intro.Lines, v.Say("explain.families", words.Count(len(families))))
	}
	if legend := (render.Painter{Voice: v, Style: render.ASCII}).Legend(start, render.Marks{}, true); legend != "" && families[0].Board != "" {
		intro.Lines = append(intro.Lines, legend)
	}
	return append([]Section{intro}, families...)
}

// byOpening makes a section of each run of sorted wins with the same opening.
func byOpening(v *words.Voice, start puzzle.Position, wins [][]puzzle.Move) []Section {
	var families []Section
	var last []puzzle.Move
	for i, win := range wins {
		opening := win[:max(len(win)-ending, 0)]
		if i == 0 || !slices.Equal(opening, last) {
			families, last = append(families, familyHeading(v, len(families)+1, start, opening)), opening
		}
		f := &families[len(families)-1]
		f.Lines = append(f.Lines, puzzle.FormatLine(win))
	}
	return families
}

func familyHeading(v *words.Voice, number int, start puzzle.Position, opening []puzzle.Move) Section {
	p, err := puzzle.Replay(start, opening)
	if len(opening) == 0 || err != nil {
		return Section{}
	}
	return Section{
		Title: v.Say("explain.family", words.Int("Number", number), words.Text("Moves", puzzle.FormatLine(opening))),
		Board: render.Board(p),
	}
}

// afterItsMirror reports whether a win on n places sorts after its mirror image.
func afterItsMirror(win []puzzle.Move, n int) bool {
	mirror := places(win)
	for i, place := range mirror {
		mirror[i] = n + 1 - place
	}
	return slices.Compare(places(win), mirror) > 0
}

// places lists the numbers of a line, so that 10 sorts after 9.
func places(moves []puzzle.Move) []int {
	numbers := make([]int, 0, 2*len(moves))
	for _, m := range moves {
		from, to, _ := m.Places()
		numbers = append(numbers, from, to)
	}
	return numbers
}
