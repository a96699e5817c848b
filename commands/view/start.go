package view

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A PackedPlan is a round that someone asked for, as a button holds it, so that
// nothing is stored while they are asked to confirm. How is such as "r10" or
// "t0", and What "grid.easy" or a code, as the largest code leaves little room.
type PackedPlan struct{ Replaces, How, What string }

// Pack packs a plan.
func Pack(p app.Plan) PackedPlan {
	packed := PackedPlan{p.Replaces, "r" + strconv.Itoa(p.Minutes), string(p.Kind) + "." + string(p.Level)}
	if p.Together {
		packed.How = "t" + packed.How[1:]
	}
	if p.Start != nil {
		packed.What = puzzle.Code(p.Start)
	}
	return packed
}

// Plan unpacks the plan.
func (packed PackedPlan) Plan() (p app.Plan, ok bool) {
	minutes, err := strconv.ParseUint(packed.How[1:], 10, 30)
	p = app.Plan{Replaces: packed.Replaces, Together: packed.How[0] == 't', Minutes: int(minutes)}
	if kind, level, fresh := strings.Cut(packed.What, "."); fresh {
		p.Kind, p.Level = supply.Kind(kind), supply.Level(level)
		return p, err == nil && slices.Contains(supply.Kinds(), p.Kind) && slices.Contains(supply.Levels(), p.Level)
	}
	start, codeErr := supply.ReadPosition(packed.What)
	p.Start = start
	return p, err == nil && codeErr == nil
}

// privately offers a round that was asked for as a board of one's own.
func (v *View) privately(p app.Plan) (chat.Button, words.ID) {
	if p.Start == nil {
		return v.button(control.ID("train", p.Kind), "button.train"), "refuse.orTrain"
	}
	return v.button(control.ID("solo", puzzle.Code(p.Start)), "button.solo"), "refuse.orSolo"
}

// Occupied refuses a start, as a round is open here, and offers it solo.
func (v *View) Occupied(r *app.Refusal, p app.Plan) chat.Message {
	m := v.inUse(r)
	alone, instead := v.privately(p)
	m.Text = lines(m.Text, v.say(instead))
	addButton(&m, alone)
	return m
}

// AskToReplace asks before a new round ends one with unfinished boards.
func (v *View) AskToReplace(q *app.Refusal, p app.Plan) chat.Message {
	p.Replaces = q.Round.ID
	alone, _ := v.privately(p)
	return private(v.refusal(q), danger(v.button(control.ID("new", Pack(p)), "button.confirm")), alone, v.cancel())
}

// Replaced takes the place of that question.
func (v *View) Replaced() chat.Message { return private(v.say("start.replaced")) }
