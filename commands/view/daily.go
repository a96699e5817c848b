package view

import (
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func (v *View) dailyName(r game.Round) string {
	return v.say("name.daily", v.puzzle(r), words.Text("Date", v.voice.Date(r.Day.Date())))
}

func (v *View) afterDaily(b app.Board) []chat.Button {
	r := b.Round
	return []chat.Button{primary(v.button(control.ID("share", r.ID), "button.share")), v.standingsButton(r), v.reviewButton(r), v.anotherButton(r)}
}

func (v *View) yesterday(s game.Standings) (string, []chat.Button) {
	if len(s.Rows) == 0 && !s.Counting {
		return "", nil
	}
	r := s.Round
	return lines(dotted(bold(v.say("daily.yesterday")), v.Title(r.Start.Position), v.par(r.Puzzle)), v.standings(s, 5)), []chat.Button{
		v.button(control.ID("results", r.ID, 0), "button.yesterdayResults"), v.button(control.ID("answer", r.ID), "button.yesterdayAnswer"),
	}
}

func (v *View) dailyCard(d app.Card) chat.Message {
	switch r := d.Round; {
	case r.Closed() && len(d.Rows) == 0 && !d.Counting: // an unplayed daily is not kept
		return v.endedCard(d.Standings, v.button(control.ID("solo", puzzle.Code(r.Start.Position)), "button.solo"))
	case r.Closed():
		return v.plainCard(d)
	}
	news, buttons := v.yesterday(d.Yesterday)
	news = lines(news, v.weekWinners(d.WeekWinners))
	var ping chat.Ping
	if role := d.Settings.Role; role != "" {
		news, ping.Roles = lines(news, small(v.say("daily.ping", roleArg(role)))), []string{role}
	}
	if d.Settings.HandsOut() {
		buttons = append(buttons, v.button(control.ID("ping", true), "button.pingMe"))
	}
	if news != "" {
		news = "\n" + news
	}
	m := v.openCard(d.Standings, news)
	m.Rows, m.Ping = append(m.Rows, rows(buttons)...), ping
	return m
}

func (v *View) weekWinners(winners []score.Placed) string {
	if len(winners) == 0 {
		return ""
	}
	text := []string{bold(v.say("daily.weekWinners"))}
	for _, p := range winners {
		text = append(text, v.placed(p))
	}
	return lines(text...)
}

// DailyBoard is today's board, under what the others have done, which is all
// the company that players who are never online together get.
func (v *View) DailyBoard(d app.Card, b app.Board) []chat.Message {
	news, buttons := v.yesterday(d.Yesterday)
	news = lines(news, v.weekWinners(d.WeekWinners))
	if len(d.Rows) > 1 {
		news = lines(news, bold(v.say("daily.soFar")), v.standings(d.Standings, score.PageSize))
	}
	if news == "" {
		return v.Board(b)
	}
	return append([]chat.Message{private(news, buttons...)}, v.Board(b)...)
}

// Shared posts a daily result that gives no move away.
func (v *View) Shared(b app.Board) chat.Message {
	v = v.public()
	s := b.Seat
	var streak string
	if b.Streak > 1 {
		streak = v.say("daily.streak", words.Count(b.Streak))
	}
	undone, hints := v.say("daily.noUndo"), v.say("daily.noHints")
	if n := s.Best.Played - s.Best.Moves; n > 0 {
		undone = v.say("daily.undone", words.Count(n))
	}
	switch s.Best.Help {
	case game.Assisted:
		hints = v.say("daily.hints")
	case game.Unranked:
		hints = v.helped(s.Best.Help)
	}
	points := min(max(s.Points, 0), score.MaxPoints)
	meter := strings.Repeat("🟩", points) + strings.Repeat("⬜", score.MaxPoints-points)
	return chat.Message{
		Text: lines(bold(v.name(b.Round)), dotted(v.mention(v.User), v.result(b.Round.Puzzle, s.Best), streak), dotted(undone, hints), meter),
		Rows: row(primary(v.button(control.ID("daily"), "button.playDaily")), v.profileButton()),
	}
}
