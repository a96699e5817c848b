package view

import (
	"cmp"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// Card draws a round's public message.
func (v *View) Card(c app.Card) chat.Message { return lookOf(c.Round).card(v.public(), c) }

func (v *View) plainCard(c app.Card) chat.Message {
	switch r := c.Round; {
	case r.Hidden(v.Now):
		return v.countdownCard(c.Standings)
	case r.Closed():
		return v.endedCard(c.Standings, v.endedButtons(r)...)
	}
	return v.openCard(c.Standings, "")
}

func (v *View) endedCard(s game.Standings, buttons ...chat.Button) chat.Message {
	r := s.Round
	return v.fitted(s, row(buttons...), func(table string) string {
		return lines(dotted(bold(v.name(r)), v.ending(r)), v.drawStart(r), v.cardPar(r), table, v.shareCode(r))
	})
}

// drawStart is always ASCII: everyone sees a card, and its edits carry no files.
func (v *View) drawStart(r game.Round) string {
	return v.inASCII().draw(r.Start.Position, render.Marks{}, true).text
}

func (v *View) history(r game.Round) string {
	if n, ok := supply.OnShelf(r.Start.Position); ok {
		_, history := n.Phrases()
		return small(v.voice.Phrase(history))
	}
	return ""
}

func (v *View) playButton(r game.Round) chat.Button {
	return primary(v.button(control.ID("play", r.ID), "button.play"))
}

func (v *View) openCard(s game.Standings, footer string) chat.Message {
	r, start := s.Round, s.Round.Start.Position
	var ends string
	if r.Timed() {
		ends = v.say("common.ends", when(r.Deadline))
	}
	head := lines(dotted(bold(v.name(r)), ends), v.history(r), v.drawStart(r), v.goalAndRule(start), v.cardPar(r), small(v.stakes(r)))
	return v.fitted(s, row(v.playButton(r), v.button(control.ID("rules", r.ID), "button.rules")), func(table string) string {
		return lines(head, table, footer)
	})
}

// fitted writes a message around the top ten, or as many as there is room for.
func (v *View) fitted(s game.Standings, buttons [][]chat.Button, write func(table string) string) chat.Message {
	text := write(v.standings(s, score.PageSize))
	for most := score.PageSize - 1; most >= 0 && width(text) > chat.MaxText; most-- {
		text = write(v.standings(s, most))
	}
	return chat.Message{Text: text, Rows: buttons}
}

func (v *View) raceHeading(r game.Round) string {
	return v.say("card.freshRace", v.kind(supply.KindOf(r.Start.Position)), v.level(r.Level))
}

// countdownCard gives away nothing about the position, not even its size.
func (v *View) countdownCard(s game.Standings) chat.Message {
	r := s.Round
	heading := bold(v.raceHeading(r))
	if r.Closed() {
		return chat.Message{Text: dotted(heading, v.say("card.calledOff")), Rows: row(v.endedButtons(r)...)}
	}
	var who string
	if users := s.Users(); len(users) > 0 {
		who = v.say("card.joined", words.Text("Players", v.mentions(users)))
	}
	return chat.Message{
		Text: lines(heading, v.say("card.countdown", when(r.Opens), words.Count(int(r.Deadline.Sub(r.Opens).Minutes()))), who),
		Rows: row(primary(v.button(control.ID("play", r.ID), "button.join")), v.button(control.ID("skip", r.ID), "button.startNow")),
	}
}

func (v *View) cardPar(r game.Round) string {
	par, direct := words.Count(r.Par), words.Int("Direct", r.Direct)
	switch {
	case r.Par == 0:
		return v.say("card.noPar")
	case r.Start.FixedLength():
		return v.say("card.fixedPar", par)
	case r.Proven && r.Direct > 0:
		return v.say("card.parAndDirect", words.Int("Par", r.Par), direct)
	case r.Proven:
		return v.say("card.par", words.Int("Par", r.Par))
	case r.Direct > 0:
		return v.say("card.bestKnownAndDirect", par, direct)
	}
	return v.say("card.bestKnown", par)
}

func (v *View) stakes(r game.Round) string {
	switch format := r.Format(); {
	case r.Mode == game.Together:
		return v.say("card.stakesTogether")
	case format.Points && format.TieByTime:
		return v.say("card.stakesRace")
	case format.Points:
		return v.say("card.stakesPoints")
	case format.Bests:
		return v.say("card.stakesBests")
	}
	return v.say("card.stakesNone")
}

func (v *View) ending(r game.Round) string {
	switch {
	case r.Ended.Outage:
		return v.cutShort(r)
	case r.Ended.Cause == game.TimeUp:
		return v.say("card.timeUp")
	case r.Ended.Cause == game.AllDone && !r.Alone:
		return v.say("card.allDone")
	}
	return v.say("card.ended")
}

func (v *View) cutShort(r game.Round) string {
	if r.Ended.Outage {
		return v.say("card.outage")
	}
	return ""
}

func (v *View) shareCode(r game.Round) string {
	return small(v.say("card.code", words.Text("Code", puzzle.Code(r.Start.Position))))
}

func (v *View) endedButtons(r game.Round) []chat.Button { return lookOf(r).ended(v, r) }

func (v *View) plainEnded(r game.Round) []chat.Button {
	if r.Hidden(r.Deadline) {
		return []chat.Button{v.raceButton(r)}
	}
	return []chat.Button{v.answerButton(r), v.resultsButton(r), v.reviewButton(r), v.raceButton(r)}
}

func (v *View) resultsButton(r game.Round) chat.Button {
	return v.button(control.ID("results", r.ID, 0), "button.results")
}

func (v *View) answerButton(r game.Round) chat.Button {
	return v.button(control.ID("answer", r.ID), "button.showAnswer")
}

func (v *View) raceButton(r game.Round) chat.Button {
	race := control.ID("fresh", supply.KindOf(r.Start.Position), cmp.Or(r.Level, string(supply.Medium)))
	if r.Format().EndsWhenDone && !r.Hidden(r.Deadline) {
		return primary(v.button(race, "button.rematch"))
	}
	return primary(v.button(race, "button.freshRace"))
}

// Rules explains a round's puzzle.
func (v *View) Rules(r game.Round) chat.Message {
	start := r.Start.Position
	var goal drawing
	if finish, ok := render.Finish(start); ok {
		goal = v.draw(finish, render.Marks{}, true)
		goal.text = lines(v.say("card.makeItLook"), goal.text)
	}
	m := private(lines(bold(v.name(r)), v.goalAndRule(start), goal.text, v.say("card.rulesMore")), v.playButton(r), v.button(control.ID("resume"), "button.learn"), v.profileButton())
	m.Files = goal.files
	return m
}

// Joined tells a player that they are in a race that has yet to open.
func (v *View) Joined(r game.Round) chat.Message {
	return private(v.say("card.youAreIn", when(r.Opens)), v.playButton(r))
}
