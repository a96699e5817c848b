package view

import (
	"fmt"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/internal/zone"
)

// Settings shows a server's settings. retrying says that today's post is being tried again.
func (v *View) Settings(s game.Setup, retrying bool) chat.Message {
	posts := v.say("settings.notPosted")
	if s.Channel != "" {
		posts = v.say("settings.posted", words.Text("Channel", "<#"+s.Channel+">"))
	}
	if retrying {
		posts = joined(" ", posts, v.say("settings.retrying"))
	}
	day := v.say("settings.turn", words.Text("Time", fmt.Sprintf("%02d:00", s.Hour)), words.Text("Zone", escape(zone.Show(s.Zone))), when(s.Next))
	return private(lines(bold(v.say("settings.heading")), day, posts))
}

// Strikes offers a page of a player's results, latest first.
func (v *View) Strikes(user string, results []game.Entry, first int) chat.Message {
	const perPage = 5
	player := words.Text("Player", v.mention(user))
	if first >= len(results) {
		return private(v.say("strike.none", player))
	}
	text := []string{v.say("strike.which", player)}
	var strikes []chat.Button
	next := min(first+perPage, len(results))
	for i, e := range results[first:next] {
		letter := string(rune('A' + i))
		text = append(text, dotted(bold(letter), v.name(e.Round), v.result(e.Round.Puzzle, e.Seat.Best), relative(e.Seat.Best.At)))
		strikes = append(strikes, danger(v.button(&control.Strike{Player: user, Table: e.Round.Table, Round: e.Round.ID}, "button.strike", words.Text("Letter", letter))))
	}
	m := private(lines(text...))
	m.Rows = rows(strikes, []chat.Button{disabledIf(next == len(results), v.button(&control.Strikes{Player: user, First: next}, "button.older")), v.cancel()})
	return m
}

// Struck confirms a strike.
func (v *View) Struck(user string, e game.Entry) chat.Message {
	return private(v.say("strike.done", words.Text("Player", v.mention(user)), words.Text("Round", v.name(e.Round))))
}
