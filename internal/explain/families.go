package explain

import (
	"fmt"
	"slices"
	"strconv"

	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// ending is how many last moves may differ within a family. The last four
// single coins pair up in either order and either direction.
const ending = 2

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
