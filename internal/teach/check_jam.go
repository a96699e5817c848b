package teach

import "leapfrog/internal/words"

// jam: no move is legal.
func jam() check[*board] {
	return check[*board]{
		name: "check.jam", tip: "check.jamTip", find: (*board).jam,
		lesson: outline{key: "dead-end", text: "lesson.deadEndText", start: "xoo/oox/xx_", par: 4},
	}
}

func (b *board) jam() *Reason {
	if len(b.Moves()) > 0 {
		return nil
	}
	var around []int
	for _, d := range directions() {
		if i, ok := b.index(b.gap/b.cols+d.Row, b.gap%b.cols+d.Col); ok {
			around = append(around, i)
		}
	}
	if around == nil {
		return nil // the gap is walled in, which is for outOfReach to say
	}
	return seen(b.names(around...), "reason.jam", words.And("Gap", b.names(b.gap)))
}

// coinJam is the same for coins, and needs no second lesson.
func coinJam() check[*row] {
	return check[*row]{name: "check.jam", tip: "check.coinJamTip", find: func(r *row) *Reason {
		if len(r.Moves()) > 0 {
			return nil
		}
		return seen(placeNames(r.singles), "reason.coinJam")
	}}
}
