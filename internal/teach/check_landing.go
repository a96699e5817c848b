package teach

// noLanding: a coin can never reach a marked place, or no coin can ever reach
// some marked place.
func noLanding() check[*row] {
	return check[*row]{
		name: "check.landing", tip: "check.landingTip", find: (*row).noLanding,
		lesson: outline{key: "landing", text: "lesson.landingText", start: "coins:row:11111111:2,3,7,8", par: 4},
	}
}

func (r *row) noLanding() *Reason {
	for _, place := range r.singles {
		switch {
		case r.marked == nil || r.hasPartner(place, -1) || r.hasPartner(place, +1):
		case r.marked[place]:
			return seenOn(place, "reason.noComer")
		default:
			return seenOn(place, "reason.noLanding")
		}
	}
	return nil
}

// hasPartner reports whether, looking one way, a single coin may ever have
// exactly two coins between it and one of the other sort, marked or unmarked.
// In a win a marked place only fills, and any other only empties.
func (r *row) hasPartner(coin, way int) bool {
	least, most := 0, 0
	for n := 1; n < r.Places() && least <= 2; n++ {
		place := coin + n*way
		if r.Ring() {
			place = (place-1+r.Places())%r.Places() + 1
		}
		switch held := r.At(place); {
		case held == 0:
		case held == 1 && r.marked[place] != r.marked[coin] && most >= 2:
			return true
		case r.marked[place]:
			least, most = least+held, most+2
		default:
			most += held
		}
	}
	return false
}
