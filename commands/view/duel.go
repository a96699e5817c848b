package view

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
)

// Invitation asks someone to a duel, and pings them.
func (v *View) Invitation(opponent string, i contest.Invitation) chat.Message {
	v = v.public()
	return chat.Message{
		Text: lines(
			bold(v.say("duel.heading", v.kind(supply.Kind(i.Kind)), v.level(i.Level))),
			v.say("duel.invites", words.Text("Challenger", v.mention(v.User)), words.Text("Opponent", v.mention(opponent))),
			v.say("duel.terms", words.Count(int(contest.DuelTime.Minutes()))),
			small(v.say("duel.lapses", when(i.Until))),
		),
		Rows: row(
			primary(v.button(control.ID("accept", v.User, i.Round), "button.accept")),
			v.button(control.ID("decline", v.User, i.Round), "button.decline"),
		),
		Ping: chat.Ping{Users: []string{opponent}},
	}
}

// Declined takes an invitation's place.
func (v *View) Declined(withdrawn bool) chat.Message {
	v = v.public()
	if withdrawn {
		return chat.Message{Text: v.say("duel.withdrawn")}
	}
	return chat.Message{Text: v.say("duel.declined")}
}

// Lapsed takes the place of an invitation that nobody answered.
func (v *View) Lapsed() chat.Message { return chat.Message{Text: v.public().say("duel.lapsed")} }

func (v *View) duelHeading(r game.Round) string {
	return bold(v.say("duel.heading", v.kind(supply.KindOf(r.Start.Position)), v.level(r.Level)))
}

// duelCard keeps the puzzle to the two players until the duel has ended.
func (v *View) duelCard(c app.Card) chat.Message {
	s, r := c.Standings, c.Round
	if r.Closed() {
		return chat.Message{Text: lines(dotted(bold(v.name(r)), v.ending(r)), v.standings(s, score.PageSize)), Rows: row(v.endedButtons(r)...)}
	}
	text := lines(dotted(v.duelHeading(r), v.say("common.ends", when(r.Deadline))), v.standings(s, score.PageSize))
	if r.Hidden(v.Now) {
		text = lines(v.duelHeading(r), v.say("duel.begins", words.Text("Players", v.mentions(s.Users())), when(r.Opens)))
	}
	return chat.Message{Text: text, Rows: row(v.playButton(r), v.profileButton())}
}

func (v *View) duelEnded(r game.Round) []chat.Button {
	return []chat.Button{primary(v.button(control.ID("rematch", r.ID), "button.rematch")), v.reviewButton(r), v.resultsButton(r), v.answerButton(r)}
}

// duelOutcome shows both lines, where they parted, and the score between the two.
func (v *View) duelOutcome(_ context.Context, d app.Outcome) chat.Message {
	r := d.Round
	verdict := v.say("duel.drawn")
	if winner, won := d.Winner(); won {
		verdict = v.say("duel.won", words.Text("Player", v.mention(winner)))
	} else if d.Undecided() {
		verdict = v.cutShort(r)
	} else if len(d.Rows) < 2 { // the other has erased their data
		verdict = ""
	}
	text := []string{dotted(bold(v.name(r)), v.par(r.Puzzle)), verdict}
	for i, row := range v.table(d.Standings, 0, len(d.Rows)) {
		text = append(text, row)
		text = append(text, moveList(d.Lines[d.Rows[i].Player])...)
	}
	buttons := v.endedButtons(r)
	if players := d.Users(); len(players) == 2 {
		first, second := words.Text("First", v.mention(players[0])), words.Text("Second", v.mention(players[1]))
		text = append(text,
			v.parting(d.Lines[players[0]], d.Lines[players[1]]),
			v.say("duel.score", first, second, words.Int("Won", d.Tally.Won), words.Int("Lost", d.Tally.Lost)))
	}
	// One-way play on a duel's boards is at most a few dozen moves, so both lines fit.
	return chat.Message{Text: lines(append(text, v.shareCode(r))...), Rows: row(buttons...)}
}

// parting says where two lines first differ.
func (v *View) parting(a, b game.Line) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	switch {
	case n < min(len(a), len(b)):
		return v.say("duel.parted", words.Int("Number", n+1), words.Text("First", string(a[n])), words.Text("Second", string(b[n])))
	case n == 0:
		return ""
	case len(a) == len(b):
		return v.say("duel.sameLine")
	}
	return v.say("duel.sameUntil", words.Int("Number", n))
}
