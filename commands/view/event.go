package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/game/score"
	"leapfrog/internal/words"
)

// eventName is the name that a manager gave, as inert text.
func (v *View) eventName(title string) string {
	if name := inert(title); name != "" {
		return name
	}
	return v.say("event.unnamed")
}

// moment is a date and time that each reader sees by their own clock.
func moment(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

func (v *View) eventTerms(e contest.Event) string {
	terms := []string{v.say("event.puzzles", words.Count(e.Legs)), v.say("event.hours", words.Count(int(e.Lasts.Hours())))}
	if e.Weekly {
		terms = append(terms, v.say("event.weekly"))
	}
	return dotted(terms...)
}

// EventSet announces an event, new or changed. closed says that the bot cannot post in its channel.
func (v *View) EventSet(e contest.Event, closed bool) chat.Message {
	v = v.public()
	text := []string{bold(v.eventName(e.Title)), v.eventTerms(e), v.say("event.startsNow")}
	if e.Live {
		text[2] = v.say("event.live", when(e.Ends()))
	} else if e.Starts.After(v.Now) {
		text[2] = v.say("event.starts", words.Text("Date", moment(e.Starts)), when(e.Starts))
	}
	if e.Role != "" {
		text = append(text, v.say("event.prize", roleArg(e.Role)))
	}
	if closed {
		text = append(text, small(v.say("event.cannotPost")))
	}
	return chat.Message{Text: lines(text...)}
}

// EventMissed calls off a week of an event.
func (v *View) EventMissed(e contest.Event) chat.Message {
	return chat.Message{Text: v.public().say("event.missed", words.Text("Event", v.eventName(e.Title)))}
}

// Events lists a server's events, with a button to cancel each.
func (v *View) Events(events []contest.Event) chat.Message {
	if len(events) == 0 {
		return private(v.say("event.none"))
	}
	text := []string{bold(v.say("event.heading"))}
	var cancels []chat.Button
	for i, e := range events {
		state := v.say("event.next", when(e.Starts))
		cancel := control.ID("cancel-event", e.ID)
		if e.Live {
			state, cancel = v.say("event.live", when(e.Ends())), control.ID("ask-cancel", e.ID)
		}
		number := words.Int("Number", i+1)
		text = append(text, dotted(bold(fmt.Sprint(i+1)), v.eventName(e.Title), "<#"+e.Channel+">", v.eventTerms(e), state))
		cancels = append(cancels, danger(v.button(cancel, "button.cancelEvent", number)))
	}
	return private(lines(text...), cancels...)
}

// EventChoices offers the events whose names match what has been typed.
func (v *View) EventChoices(events []contest.Event, typed string) []chat.Choice {
	var offers []chat.Choice
	for i, e := range events {
		offer := labelled(dotted(fmt.Sprint(i+1), cmp.Or(e.Title, v.say("event.unnamed"))), e.ID)
		if strings.Contains(strings.ToLower(offer.Name), strings.ToLower(strings.TrimSpace(typed))) {
			offers = append(offers, offer)
		}
	}
	return offers
}

// AskCancelEvent asks before a live event is called off.
func (v *View) AskCancelEvent(id string) chat.Message {
	return private(v.say("event.askCancel"), danger(v.button(control.ID("cancel-event", id), "button.confirm")), v.cancel())
}

// EventCancelled tells the channel.
func (v *View) EventCancelled(e contest.Event) chat.Message {
	v = v.public()
	return chat.Message{Text: v.say("event.cancelled", words.Text("Event", v.eventName(e.Title)), words.Text("Player", v.mention(v.User)))}
}

func (v *View) legName(r game.Round) string {
	return v.say("name.leg", v.puzzle(r), words.Text("Event", v.eventName(r.Title)), words.Int("Number", r.Leg()))
}

func (v *View) afterLeg(b app.Board) []chat.Button {
	r := b.Round
	if r.Leg() < r.Legs {
		return []chat.Button{v.legButton(r, r.Leg()+1), v.standingsButton(r), v.reviewButton(r)}
	}
	return []chat.Button{v.standingsButton(r), v.reviewButton(r), v.anotherButton(r)}
}

func (v *View) legButton(r game.Round, leg int) chat.Button {
	id, number := r.In("").Legs(leg)[leg-1].ID, words.Int("Number", leg)
	if r.Closed() {
		return v.button(control.ID("results", id, 0), "button.leg", number)
	}
	return primary(v.button(control.ID("play", id), "button.leg", number))
}

func (v *View) matchButtons(r game.Round) [][]chat.Button {
	var legs []chat.Button
	for leg := 1; leg <= r.Legs; leg++ {
		legs = append(legs, v.legButton(r, leg))
	}
	return rows(legs, []chat.Button{v.standingsButton(r), v.profileButton()})
}

func (v *View) legEnded(r game.Round) []chat.Button {
	return []chat.Button{v.answerButton(r), v.resultsButton(r), v.reviewButton(r), v.standingsButton(r)}
}

// matchCard is an event's public message. It shows none of the puzzles.
func (v *View) matchCard(c app.Card) chat.Message {
	m, r := c.Match, c.Match.Round
	head := lines(dotted(bold(v.eventName(r.Title)), v.say("common.ends", when(r.Deadline))), v.say("event.rules", words.Count(r.Legs)), small(v.say("event.ranking")))
	switch {
	case r.Ended.Cause == game.Stopped:
		head = dotted(bold(v.eventName(r.Title)), v.say("card.calledOff"))
	case r.Closed():
		head = dotted(bold(v.eventName(r.Title)), v.say("card.ended"))
	case r.Opens.After(r.Started):
		head = lines(head, small(v.say("event.late")))
	}
	return v.withMatchTable(m, head)
}

// matchOutcome announces a match's winner.
func (v *View) matchOutcome(_ context.Context, o app.Outcome) chat.Message {
	m := o.Match
	verdict := v.say("event.noWinner")
	if len(m.Rows) > 0 && m.Rows[0].Solved > 0 {
		verdict = v.say("event.winner", words.Text("Player", v.mention(m.Winner())))
	}
	return v.withMatchTable(m, lines(dotted(bold(v.eventName(m.Round.Title)), v.say("event.results"), v.cutShort(m.Round)), verdict))
}

func (v *View) withMatchTable(m score.Match, head string) chat.Message {
	var text string
	for most := min(score.PageSize, len(m.Rows)); most >= 0 && (text == "" || width(text) > chat.MaxText); most-- {
		text = lines(head, lines(v.writeRows(v.matchRows(m, most))...), v.andMore(len(m.Rows)+m.Unlisted-most))
	}
	return chat.Message{Text: text, Rows: v.matchButtons(m.Round)}
}

// MatchPage is a page of a match's standings, with the caller's own place.
func (v *View) MatchPage(m score.Match, manager bool) chat.Message {
	shown := min(score.PageSize, len(m.Rows))
	text := append([]string{bold(v.eventName(m.Round.Title))}, v.writeRows(v.matchRows(m, shown))...)
	if m.OwnPlace > 0 && !slices.Contains(m.Rows[:shown], m.Own) {
		own := score.Match{Round: m.Round, Rows: []score.MatchRow{m.Own}, Skipped: m.OwnPlace - 1}
		text = append(text, "…", v.writeRows(v.matchRows(own, 1))[0])
	}
	if len(m.Rows)+m.Skipped == 0 {
		text = append(text, v.say("result.nobody"))
	}
	var more []chat.Button
	if left := len(m.Rows) + m.Unlisted - shown; left > 0 {
		more = append(more, v.button(control.ID("match", m.Round.ID, m.Skipped+shown), "button.more", words.Count(left)))
	}
	if manager {
		more = append(more, v.button(control.ID("event-sheet", m.Round.ID), "button.sheet"))
	}
	return private(lines(text...), more...)
}

func (v *View) matchRows(m score.Match, n int) (rows []Row) {
	times := make([]time.Duration, len(m.Rows))
	for i := range times {
		times[i] = m.Rows[i].Took
	}
	for i, row := range m.Rows[:n] {
		users := game.Standing{Player: row.Player}.Users()
		solved := v.say("event.solved", words.Count(row.Solved), words.Int("Total", m.Round.Legs))
		if row.Solved == 0 {
			rows = append(rows, Row{0, users, solved})
			continue
		}
		over := v.say("event.overPar", words.Int("Over", row.OverPar))
		if row.OverPar == 0 {
			over = v.say("event.atPar")
		}
		rows = append(rows, Row{m.Skipped + i + 1, users, dotted(solved, over, v.say("result.movesPlayed", words.Count(row.Played)), stopwatch(times, i))})
	}
	return rows
}
