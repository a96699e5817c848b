package puzzle

import (
	"slices"
	"strconv"

	"leapfrog/internal/words"
)

// ReadLine reads moves as people type them and plays them from start. It
// returns them in canonical form, with the position they lead to. It is all or
// nothing: the first move that is unreadable or illegal gives a [*MoveError].
//
// A grid move is "c2", or from and to: "c2-c3", "c2c3", "c2->c3", "c2 to c3".
// Two joined cells are two moves unless the second is the gap. A line may name
// its cells by number instead, from 1 in reading order. Coin numbers pair up in
// order: "4-1", "4 1", "4 on 1". A left arrow turns a move round: "1←4" is 4-1.
//
// Letter case, punctuation, chat markup, words such as "put coin" and "and
// then", and numbering that counts up ("1. c2", "Step 2: c4") make no difference.
func ReadLine(start Position, text string) ([]Move, Position, error) {
	var moves []Move
	p, counted := start, -1
	tokens := tokenize(text)
	start.prepare(tokens)
	for len(tokens) > 0 {
		if tokens[0].label {
			n, err := strconv.Atoi(tokens[0].text)
			if err != nil || n <= counted {
				return nil, nil, &MoveError{len(moves) + 1, clip(tokens[0].text), words.Fail("rule.numbering")}
			}
			counted, tokens = n, tokens[1:]
			continue
		}
		m, size, err := p.read(tokens, start)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			return nil, nil, &MoveError{len(moves) + 1, clip(string(m)), err}
		}
		moves, tokens = append(moves, m), tokens[size:]
	}
	return moves, p, nil
}

func (g Grid) prepare(tokens []token) {
	labelCells(tokens)
	// A lone "3-2" is a coin move, or a column and a row, sooner than two moves.
	if len(tokens) == 2 && tokens[0].kind == numberToken && !tokens[0].label && tokens[1].joint == linked && g.cellOf(tokens[1]) != g.Gap().Move() {
		tokens[0] = token{typed: tokens[0].typed + "-" + tokens[1].typed}
	}
}

// read takes a cell, and with it the gap if that is named as its destination.
func (g Grid) read(tokens []token, start Position) (Move, int, error) {
	first, gap := tokens[0], g.Gap().Move()
	if first.kind == otherToken {
		return Move(first.typed), 0, unreadable(start, "rule.gridMove")
	}
	m := g.cellOf(first)
	if m == "" {
		return Move(first.text), 0, words.Fail("rule.noCell", words.Text("Cell", clip(first.text)))
	}
	if len(tokens) == 1 || tokens[1].kind != first.kind || tokens[1].label {
		return m, 1, nil
	}
	second := tokens[1]
	other := g.cellOf(second)
	switch {
	case m == gap && other != "" && (first.leftArrow || second.joint == sourced):
		return other, 2, nil
	case other == gap && (second.joint == linked || second.joint == worded):
		return m, 2, nil
	case second.joint == worded:
		return m, 0, words.Fail("rule.notGap", words.Text("Other", clip(second.text)), words.Text("Gap", string(gap)))
	case second.joint == sourced && !namesGap(g, m, tokens[2:]), first.leftArrow && !g.movesLeft(m):
		return m, 0, words.Fail("rule.notGap", words.Text("Other", clip(first.text)), words.Text("Gap", string(gap)))
	}
	return m, 1, nil
}

// namesGap reports whether the next token is where a marker lands once m has been
// played, so that "c2 from c4 to c2" is two moves.
func namesGap(g Grid, m Move, rest []token) bool {
	return len(rest) > 0 && rest[0].joint != apart && g.cellOf(rest[0]) == m
}

// movesLeft reports whether a left arrow after m may be the one on its button.
func (g Grid) movesLeft(m Move) bool {
	cell, _ := m.Cell()
	return cell.Row == g.Gap().Row && cell.Col > g.Gap().Col
}

// cellOf returns the cell that a token names, or "" for a number that no cell has.
func (g Grid) cellOf(t token) Move {
	if t.kind != numberToken {
		return Move(t.text)
	}
	n, _ := number(t.text)
	for i := range len(g.cells) {
		if Marker(g.cells[i]) == Wall {
			continue
		}
		n--
		if n == 0 {
			return Cell{Row: i / g.cols, Col: i % g.cols}.Move()
		}
	}
	return ""
}

func (c Coins) prepare(tokens []token) {
	labelPlaces(tokens)
	// In "4,7-2,6" no dash is within a pair, so the dashes part the moves.
	places := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.label })
	for pair := range slices.Chunk(places, 2) {
		if len(pair) < 2 || pair[1].joint != apart {
			return
		}
	}
	for i := range tokens {
		tokens[i].tight = false
	}
}

// read takes two numbers, however they are joined.
func (c Coins) read(tokens []token, start Position) (Move, int, error) {
	first := tokens[0]
	switch {
	case first.kind != numberToken:
		return Move(first.typed), 0, unreadable(start, "rule.coinMove")
	case len(tokens) == 1, pairedOff(tokens):
		return Move(first.text), 0, unreadable(start, "rule.noPartner")
	}
	second := tokens[1]
	backwards := first.leftArrow || second.joint == sourced
	switch {
	case second.kind != numberToken:
		return Move(first.text + " " + second.typed), 0, unreadable(start, "rule.coinMove")
	case second.leftArrow, first.joint == worded && second.joint == apart && !backwards: // "4← 7←", "on 9 put 6"
		return Move(first.text + " " + second.text), 0, unreadable(start, "rule.direction")
	case backwards:
		first, second = second, first
	}
	return Move(first.text + "-" + second.text), 2, nil
}

// pairedOff reports whether the second number belongs with the third, as in "6 9-8".
func pairedOff(tokens []token) bool {
	return len(tokens) > 2 && tokens[1].joint == apart && !tokens[0].leftArrow &&
		(tokens[2].tight || tokens[2].joint == worded || tokens[1].leftArrow)
}
