package render

import (
	"strconv"

	"leapfrog/internal/words"
)

// byShape picks the entry for a row or a ring.
func (c coinView) byShape(row, ring words.ID) words.ID {
	if c.Ring() {
		return ring
	}
	return row
}

// title counts the places too where they differ from the coins, since the
// places are what the board numbers.
func (c coinView) title(v *words.Voice) string {
	if c.Count() == c.Places() || c.Places() == 1 {
		return v.Say(c.byShape("draw.titleRow", "draw.titleRing"), words.Count(c.Count()))
	}
	return v.Say(c.byShape("draw.titleRowPlaces", "draw.titleRingPlaces"), words.Count(c.Count()), words.Int("Places", c.Places()))
}

func (c coinView) goal(v *words.Voice) string {
	if len(c.targets) > 0 {
		return aboutPlaces(v, "draw.goalTargets", c.targets)
	}
	return v.Say("draw.goalCoins")
}

func (c coinView) rule(v *words.Voice) string {
	return v.Say(c.byShape("draw.ruleRow", "draw.ruleRing"))
}

// spoken gives the marks first, as they are what is new.
func (c coinView) spoken(v *words.Voice) string {
	var moved string
	if c.landed > 0 {
		moved = v.Say("draw.coinMoved", words.Int("From", c.left), words.Int("To", c.landed))
	}
	var holding [3][]int
	for place := 1; place <= c.Places(); place++ {
		holding[c.At(place)] = append(holding[c.At(place)], place)
	}
	return joinLines(
		moved,
		aboutPlaces(v, "draw.placesPointed", c.pointed),
		v.Say(c.byShape("draw.rowSize", "draw.ringSize"), words.Count(c.Places())),
		aboutPlaces(v, "draw.singlesOn", holding[1]),
		aboutPlaces(v, "draw.stacksOn", holding[2]),
		aboutPlaces(v, "draw.nothingOn", holding[0]),
		aboutPlaces(v, "draw.targetsOn", c.targets),
	)
}

// aboutPlaces says an entry that lists places, or nothing if there are none.
func aboutPlaces(v *words.Voice, id words.ID, places []int) string {
	if len(places) == 0 {
		return ""
	}
	return v.Say(id, words.Count(len(places)), words.Text("Places", spans(v, places, strconv.Itoa)))
}

func (c coinView) legend(s Style, firstLook bool) (notes []words.Phrase) {
	if s == Spoken {
		return nil
	}
	if firstLook && len(c.targets) > 0 {
		target := targetEmoji
		switch s {
		case ASCII:
			target = c.targetSign()
		case Emoji:
			target += "🟩" // the tile of one that can move
		}
		notes = append(notes, signed("draw.legendTarget", target))
	}
	if s == ASCII && c.Ring() && len(c.pointed) > 0 { // where nothing is above a place
		return append(notes, signed("draw.legendPointed", "!"))
	}
	return append(notes, pointerNote(s, len(c.pointed))...)
}
