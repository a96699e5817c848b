package teach

// shutOff: no marker needs to cross some cut any more, so the gap never will,
// and the side without the gap is unfinished.
func shutOff() check[*board] {
	return check[*board]{
		name: "check.shutOff", tip: "check.shutOffTip", find: (*board).shutOff,
		lesson: outline{key: "shut-off", text: "lesson.shutOffText", start: "oox/xo_/xxo", par: 5},
	}
}

func (b *board) shutOff() *Reason {
	gap := b.gap % b.cols
	for width := 1; width < len(b.cuts)-1; width++ {
		for _, s := range [...]span{{b.cols - width, b.cols - 1}, {0, width - 1}} {
			if b.cuts[s.edge()] != (cut{}) || s.first <= gap && gap <= s.last {
				continue
			}
			if astray := b.within(s, b.astray); len(astray) > 0 {
				return seen(b.names(astray...), "reason.shutOff", s.named()).cutAfter(s.edge())
			}
		}
	}
	return nil
}
