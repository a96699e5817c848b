package puzzle

import (
	"strconv"

	"leapfrog/internal/words"
)

// ReadLine reads moves as people type them and plays them from start. It
// returns them in canonical form, with the position they lead to. It is all or
// nothing: the first move that is unreadable or illegal gives a [*MoveError].
//
// A grid move is "c2", or from and to: "c2-c3", "c2c3", "c2>c3", "c2->c3",
// "c2→c3", "c2 to c3". Two joined cells are two moves unless the second is the
// gap. Coin numbers pair up in order: "4-1", "4 1", "4 to 1", "4 on 1". Letter
// case, commas, semicolons, numbering that counts up ("1. c2 2. c4"),
// brackets, backticks and spoiler bars make no difference.
func ReadLine(start Position, text string) ([]Move, Position, error) {
	var moves []Move
	p, label := start, -1
	for tokens := tokenize(text); len(tokens) > 0; {
		if isLabel(tokens) {
			n, err := strconv.Atoi(tokens[0].text)
			if err != nil || n <= label {
				return nil, nil, &MoveError{len(moves) + 1, clip(tokens[0].text), words.Fail("rule.numbering")}
			}
			label, tokens = n, tokens[1:]
		}
		m, rest, err := p.read(tokens, start)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			return nil, nil, &MoveError{len(moves) + 1, clip(string(m)), err}
		}
		moves, tokens = append(moves, m), rest
	}
	return moves, p, nil
}

// isLabel reports whether the first token numbers the move that follows it.
func isLabel(tokens []token) bool {
	return len(tokens) > 1 && tokens[0].kind == numberToken && (tokens[0].dotted || tokens[1].kind == cellToken)
}
