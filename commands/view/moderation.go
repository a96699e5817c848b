package view

import (
	"cmp"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/words"
)

// Strikes offers a page of a player's results, latest first, to strike or to give back.
func (v *View) Strikes(w app.Wins, first int) chat.Message {
	user, barred, results := w.User, w.Barred, w.Entries
	const perPage = 5
	player := words.Text("Player", v.mention(user))
	first = min(first, len(results))
	next := min(first+perPage, len(results))
	text := []string{v.say("strike.which", player)}
	if first == next {
		text[0] = v.say("strike.none", player)
	}
	var strikes []chat.Button
	for i, e := range results[first:next] {
		letter := string(rune('A' + i))
		text = append(text, dotted(bold(letter), v.name(e.Round), relative(e.Seat.Active)), v.evidence(e))
		b := danger(v.button(control.ID("strike", user, e.Round.Table, e.Round.ID, true), "button.strike", words.Text("Letter", letter)))
		if e.Seat.Struck {
			b = v.button(unstrike(user, e.Round), "button.unstrike", words.Text("Letter", letter))
		}
		strikes = append(strikes, b)
	}
	bar := danger(v.button(control.ID("bar", user, true), "button.bar"))
	if barred {
		text, bar = append(text, v.say("strike.isBarred", player)), v.unbarButton(user)
	}
	older := disabledIf(next == len(results), v.button(control.ID("strikes", user, next), "button.older"))
	return chat.Message{Text: lines(text...), Rows: rows(strikes, []chat.Button{older, bar, v.rulingsButton(), v.cancel()}), Private: true}
}

// evidence is what a manager can judge a win by.
func (v *View) evidence(e game.Entry) string {
	f := e.Seat.Best
	var parts []string
	if e.Seat.Finished() {
		parts = append(parts, v.result(e.Round.Puzzle, f), v.helped(f.Help))
	}
	if took := e.Round.Took(f); e.Seat.Finished() && took > 0 {
		parts = append(parts, v.say("strike.took", words.Text("Time", stopwatch([]time.Duration{took}, 0))))
	}
	switch {
	case f.Took == 0: // a win from before this was recorded
	case f.Pasted == 0:
		parts = append(parts, v.say("strike.tapped"))
	default:
		parts = append(parts, v.say("strike.pasted", words.Count(f.Pasted)))
	}
	if e.Seat.Struck {
		parts = append(parts, bold(v.say("result.struck")))
	}
	return small(dotted(parts...))
}

func unstrike(user string, r game.Round) string {
	return control.ID("strike", user, r.Table, r.ID, false)
}

func (v *View) unbarButton(user string) chat.Button {
	return v.button(control.ID("bar", user, false), "button.unbar")
}

func (v *View) rulingsButton() chat.Button {
	return v.button(control.ID("rulings", 0), "button.rulings")
}

// Struck confirms a strike, or its undoing.
func (v *View) Struck(user string, e game.Entry) chat.Message {
	player, round := words.Text("Player", v.mention(user)), words.Text("Round", v.name(e.Round))
	if e.Seat.Struck {
		return private(v.say("strike.done", player, round), v.button(unstrike(user, e.Round), "button.undoStrike"))
	}
	return private(v.say("strike.undone", player, round))
}

// Barred confirms a bar, or its lifting.
func (v *View) Barred(user string, barred bool) chat.Message {
	player := words.Text("Player", v.mention(user))
	if barred {
		return private(v.say("strike.barred", player), v.unbarButton(user))
	}
	return private(v.say("strike.unbarred", player))
}

func (v *View) ruling(r score.Ruling) string {
	entries := map[score.RulingKind]words.ID{score.Struck: "strike.logStruck", score.Unstruck: "strike.logUnstruck", score.Barred: "strike.logBarred", score.Unbarred: "strike.logUnbarred"}
	who := func(user string) string {
		if user == "" {
			return v.say("strike.someone")
		}
		return v.mention(user)
	}
	return dotted(relative(r.At), v.say(entries[r.Kind], words.Text("Manager", who(r.By)), words.Text("Player", who(r.Player))))
}

// Rulings is a page of what managers have done, the newest first.
func (v *View) Rulings(all []score.Ruling, first int) chat.Message {
	first = min(first, len(all))
	next := min(first+score.PageSize, len(all))
	text := []string{bold(v.say("strike.log"))}
	for _, r := range all[first:next] {
		text = append(text, v.ruling(r))
	}
	if len(all) == 0 {
		text = append(text, v.say("strike.logEmpty"))
	}
	return private(lines(text...), disabledIf(next == len(all), v.button(control.ID("rulings", next), "button.older")))
}

func (v *View) sanctionsButton() chat.Button {
	return v.button(control.ID("sanctions", 0), "button.sanctions")
}

// Sanctions is a page of the strikes and bars in force, each with a button to undo it.
// A strike that names no table is looked for at the channel's.
func (v *View) Sanctions(s score.Sanctions, first int, channel string) chat.Message {
	first = min(first, len(s.Rulings))
	next := min(first+score.PageSize, len(s.Rulings))
	text := []string{bold(v.say("button.sanctions"))}
	var undos []chat.Button
	for i, r := range s.Rulings[first:next] {
		letter, undo := string(rune('A'+i)), control.ID("bar", r.Player, false)
		if r.Kind == score.Struck {
			undo = unstrike(r.Player, game.Round{ID: r.Round, Table: cmp.Or(r.Table, game.Caller{Channel: channel}.Ref(r.Round).Table)})
		}
		text, undos = append(text, dotted(bold(letter), v.ruling(r))), append(undos, v.button(undo, "button.undoRuling", words.Text("Letter", letter)))
	}
	if s.Unnamed > 0 {
		text = append(text, v.say("strike.unnamedBars", words.Int("Number", s.Unnamed)))
	} else if len(s.Rulings) == 0 {
		text = append(text, v.say("strike.noneInForce"))
	}
	older := disabledIf(next == len(s.Rulings), v.button(control.ID("sanctions", next), "button.older"))
	return chat.Message{Text: lines(text...), Rows: rows(undos, []chat.Button{older}), Private: true}
}
