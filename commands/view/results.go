package view

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/words"
)

// Outcome announces how a round came out. If the audience has a user, they have just stopped it.
func (v *View) Outcome(ctx context.Context, o app.Outcome) chat.Message {
	return lookOf(o.Round).outcome(v.public(), ctx, o)
}

// plainOutcome is the table, and the winner's line.
func (v *View) plainOutcome(ctx context.Context, o app.Outcome) chat.Message {
	r, how := o.Round, v.ending(o.Round)
	if v.User != "" {
		who := words.Text("Player", v.mention(v.User))
		if r.Hidden(v.Now) {
			return chat.Message{Text: v.say("result.calledOffBy", who), Rows: row(v.endedButtons(r)...)}
		}
		how = v.say("result.stoppedBy", who)
	}
	m := v.fitted(o.Standings, row(v.endedButtons(r)...), func(table string) string {
		return lines(dotted(bold(v.name(r)), how, v.par(r.Puzzle)), cmp.Or(table, v.say("result.nobody")), v.shareCode(r))
	})
	var winning game.Line
	for _, winning = range o.Lines { // a shared board's players all have the same
		break
	}
	if len(winning) == 0 {
		return m
	}
	text := lines(m.Text, v.say("result.winningLine", words.Text("Moves", lines(moveList(winning)...))))
	if width(text) <= chat.MaxText {
		m.Text = text // one that is too long is still whole under Results
	}
	m.Files = v.animation(ctx, r.Start.Position, winning)
	return m
}

// Results is a page of a round's whole table, with each player's line if those are given.
func (v *View) Results(s game.Standings, first int, games map[string]game.Line) []chat.Message {
	first -= s.Skipped
	r, next := s.Round, first
	text := []string{dotted(bold(v.name(r)), v.par(r.Puzzle))}
	var compare []chat.Button
	for _, entry := range v.table(s, first, min(first+score.PageSize, len(s.Rows))) {
		row, line := s.Rows[next], game.Line(nil)
		if users := row.Users(); len(users) > 0 {
			line = games[users[0]]
		}
		canCompare := len(line) > 0 && row.Finished() && r.Mode == game.Race
		letter := string(rune('A' + len(compare)))
		if canCompare {
			entry = dotted(entry, bold(letter))
		}
		withLine := slices.Concat(text, []string{entry}, moveList(line))
		if next > first && len(paginate(withLine, true)) > 1 {
			break
		}
		if canCompare {
			compare = append(compare, v.button(control.ID("compare", r.ID, row.Player), "button.compare", words.Text("Letter", letter)))
		}
		text, next = withLine, next+1
	}
	var others []chat.Button
	if left := len(s.Rows) + s.Unlisted - next; left > 0 {
		others = append(others, v.button(control.ID("results", r.ID, s.Skipped+next), "button.more", words.Count(left)))
	}
	if r.Format().Summed {
		others = append(others, v.answerButton(r), v.reviewButton(r))
	}
	messages := paginate(text, true)
	messages[len(messages)-1].Rows = rows(append(others, v.profileButton()), compare)
	return messages
}
