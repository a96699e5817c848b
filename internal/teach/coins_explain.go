package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// A win of coins has an idea even if it follows no method.
func (c coins) explain(v *words.Voice, method solver.Method, r solver.Result) []Section {
	if method == solver.All {
		return allWins(v, c.Coins, r)
	}
	if p, known := c.plan(r.Moves); known {
		return p.sections(v, r.Moves)
	}
	return []Section{{Lines: say(v, coinIdea(c.Coins, r.Moves))}, {Lines: []string{puzzle.FormatLine(r.Moves)}}}
}

// plan recognises a win of a plain row that shortens it to eight coins from
// the ends, then makes two stacks, and jumps over them. Stacks at either end of
// the start make no difference.
func (c coins) plan(line []puzzle.Move) (plan, bool) {
	start := c.Coins
	singles, unbroken := singleRun(start)
	if !unbroken || start.Ring() || len(start.Targets()) > 0 || len(singles) < MinCoins || len(line) != len(singles)/2 {
		return plan{}, false
	}
	shortening := len(line) - MinCoins/2
	for _, m := range line[:shortening] {
		last := len(singles) - 1
		switch m {
		case puzzle.CoinMove(singles[3], singles[0]):
			singles[3], singles[2] = singles[2], singles[1]
			singles = singles[2:]
		case puzzle.CoinMove(singles[last-3], singles[last]):
			singles[last-3], singles[last-2] = singles[last-2], singles[last-1]
			singles = singles[:last-1]
		default:
			return plan{}, false
		}
	}
	if !wins(start, line) {
		return plan{}, false
	}

	// Every win of eight coins ends with two jumps over a stack each.
	var p plan
	if shortening > 0 {
		p.idea = append(p.idea, words.New("explain.coinsShorten"))
		p.stages = append(p.stages, stage{name: words.New("explain.stageShorten", words.Count(MinCoins)), end: shortening})
	}
	p.idea = append(p.idea, words.New("explain.coinsEight"))
	p.stages = append(p.stages,
		stage{name: words.New("explain.stageBuild"), end: shortening + 2},
		stage{name: words.New("explain.stageHop"), end: len(line)})

	// Each stage shows the board that its moves are played on.
	played := 0
	for i, s := range p.stages {
		before, _ := puzzle.Replay(start, line[:played]) // the line wins
		p.stages[i].board, played = render.Board(before), s.end
	}
	return p, true
}

// singleRun lists the places of the single coins, and reports whether no stack
// stands between any two of them.
func singleRun(c puzzle.Coins) (places []int, unbroken bool) {
	ended := false
	for place := 1; place <= c.Places(); place++ {
		switch {
		case c.At(place) == 1 && ended:
			return nil, false
		case c.At(place) == 1:
			places = append(places, place)
		case c.At(place) == 2:
			ended = len(places) > 0
		}
	}
	return places, true
}

// coinIdea says what is true of a win that follows no method.
func coinIdea(start puzzle.Coins, line []puzzle.Move) []words.Phrase {
	idea := []words.Phrase{words.New("explain.coinsPairs")}
	if len(start.Targets()) > 0 {
		idea = append(idea, words.New("explain.coinsTargets"))
	}
	var hops []string
	c := start
	for _, m := range line {
		next, err := c.Play(m)
		if err != nil {
			break
		}
		if passesStack(c, m) {
			hops = append(hops, string(m))
		}
		c = next.(puzzle.Coins)
	}
	if len(hops) > 0 {
		idea = append(idea, words.New("explain.coinsHops", words.Count(len(hops)), words.And("Moves", hops)))
	}
	return idea
}

// passesStack reports whether the two coins that a legal move passes are a stack.
func passesStack(c puzzle.Coins, m puzzle.Move) bool {
	from, to, _ := m.Places()
	var between, around [3]int // how many places hold 0, 1 and 2 coins
	for place := 1; place <= c.Places(); place++ {
		switch {
		case min(from, to) < place && place < max(from, to):
			between[c.At(place)]++
		case place != from && place != to:
			around[c.At(place)]++
		}
	}
	if between[1]+2*between[2] == 2 {
		return between[2] == 1
	}
	return around[2] == 1 // it goes the other way round a ring
}
