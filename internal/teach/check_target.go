package teach

// offTarget: a stack is on a place that is not marked, or a marked place is empty.
func offTarget() check[*row] {
	return check[*row]{
		name: "check.target", tip: "check.targetTip", find: (*row).offTarget,
		lesson: outline{key: "target", text: "lesson.targetText", start: "coins:row:121121:1,2,4,5", par: 2},
	}
}

func (r *row) offTarget() *Reason {
	for place := 1; place < len(r.marked); place++ {
		switch {
		case !r.marked[place] && r.At(place) == 2:
			return seenOn(place, "reason.wrongStack")
		case r.marked[place] && r.At(place) == 0:
			return seenOn(place, "reason.emptyTarget")
		}
	}
	return nil
}
