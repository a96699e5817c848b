package view

import (
	"cmp"
	"maps"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
)

// Periods lists the leaderboard's periods.
func Periods() []score.Period {
	return []score.Period{score.Week, score.Month, score.AllTime, score.LastWeek, score.LastMonth}
}

func periodName(p score.Period) words.ID {
	return map[score.Period]words.ID{score.Week: "stats.week", score.Month: "stats.month", score.AllTime: "stats.allTime", score.LastWeek: "stats.lastWeek", score.LastMonth: "stats.lastMonth"}[p]
}

func (v *View) placed(p score.Placed) string {
	return v.place(p.Rank) + " " + dotted(v.mention(p.Player), v.points(p.Points))
}

// Leaderboard is a page of scores, with the caller's own place.
func (v *View) Leaderboard(l score.Leaderboard) chat.Message {
	v = v.public()
	text := []string{dotted(bold(v.say("stats.leaderboard")), v.say(periodName(l.Period)))}
	for _, p := range l.Rows {
		text = append(text, v.placed(p))
	}
	switch {
	case len(l.Rows) == 0 && (l.Period == score.LastWeek || l.Period == score.LastMonth):
		text = append(text, v.say("stats.nobodyScored"))
	case len(l.Rows) == 0:
		text = append(text, v.say("stats.noPoints"))
	case l.Own.Rank == 0:
		text = append(text, "…", v.place(0)+" "+dotted(v.mention(v.User), v.say("stats.noPlace")))
	case !slices.Contains(l.Rows, l.Own):
		text = append(text, "…", v.placed(l.Own))
	}
	var periods, pages []chat.Button
	if l.First > 0 || l.More {
		pages = []chat.Button{
			disabledIf(l.First == 0, v.button(control.ID("top", l.Period, max(0, l.First-score.PageSize)), "button.higher")),
			disabledIf(!l.More, v.button(control.ID("top", l.Period, l.First+score.PageSize), "button.lower")),
		}
	}
	for _, p := range Periods() {
		periods = append(periods, disabledIf(p == l.Period, v.button(control.ID("top", p, 0), periodName(p))))
	}
	return chat.Message{Text: lines(text...), Rows: rows(periods, pages)}
}

// Stats is one player's record.
func (v *View) Stats(m score.Member, progress game.Progress) []chat.Message {
	v = v.public()
	text := []string{
		dotted(bold(v.say("stats.heading")), v.mention(m.Player)),
		v.say("stats.points", words.Int("Week", m.Scores[score.Week].Points), words.Int("Month", m.Scores[score.Month].Points), words.Int("All", m.Scores[score.AllTime].Points)),
		v.say("stats.streak", words.Count(m.Streak.Days), words.Int("Longest", m.Streak.Longest)),
		v.say("stats.medals", words.Int("Gold", m.Medals[0]), words.Int("Silver", m.Medals[1]), words.Int("Bronze", m.Medals[2])),
	}
	if n := len(progress.Lessons); n > 0 {
		text = append(text, v.say("stats.lessons", words.Int("Passed", n), words.Int("Total", len(teach.Ladder()))))
	}
	for _, kind := range supply.Kinds() {
		if skill, ok := progress.Skills[string(kind)]; ok {
			text = append(text, v.skill(kind, skill))
		}
	}
	if len(m.Bests) > 0 {
		text = append(text, bold(v.say("stats.bests")))
	}
	for _, b := range slices.SortedFunc(maps.Values(m.Bests), func(a, b score.Best) int {
		return cmp.Or(cmp.Compare(a.Par, b.Par), cmp.Compare(a.Start.String(), b.Start.String()))
	}) {
		result := v.result(game.Puzzle{Start: b.Start, Par: b.Par, Proven: b.Proven}, b.Finish)
		text = append(text, v.say("stats.best", words.Text("Puzzle", v.Title(b.Start.Position)), words.Text("Result", result)))
	}
	return paginate(text, false)
}
