package view

import (
	"cmp"
	"context"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
)

// An Outcome is how a round came out.
type Outcome struct {
	game.Standings
	Winning   game.Line // the winner's, in a timed round
	StoppedBy string    // if anyone did
}

// Outcome announces it: the table, and the winner's line.
func (v *View) Outcome(ctx context.Context, o Outcome) chat.Message {
	v = v.public()
	r, how := o.Round, v.ending(o.Round)
	if o.StoppedBy != "" {
		who := words.Text("Player", v.mention(o.StoppedBy))
		if r.Hidden(v.Now) {
			return chat.Message{Text: v.say("result.calledOffBy", who), Rows: row(v.endedButtons(r)...)}
		}
		how = v.say("result.stoppedBy", who)
	}
	m := v.fitted(o.Standings, row(v.endedButtons(r)...), func(table string) string {
		return lines(dotted(bold(v.name(r)), how, v.par(r.Puzzle)), cmp.Or(table, v.say("result.nobody")), v.shareCode(r))
	})
	if len(o.Winning) == 0 {
		return m
	}
	text := lines(m.Text, v.say("result.winningLine", words.Text("Moves", lines(moveList(o.Winning)...))))
	if width(text) <= chat.MaxText {
		m.Text = text // one that is too long is still whole under Results
	}
	m.Files = v.animation(ctx, r.Start.Position, o.Winning)
	return m
}

// Results is a page of a round's whole table, with each player's line if those are given.
func (v *View) Results(s game.Standings, first int, games map[string]game.Line) []chat.Message {
	r, ranks, next := s.Round, s.Ranks(), first
	text := []string{dotted(bold(v.name(r)), v.par(r.Puzzle))}
	for _, row := range s.Rows[first:min(first+game.PageSize, len(s.Rows))] {
		entry := []string{v.standing(r, row, ranks[next])}
		if users := row.Users(); len(users) > 0 {
			entry = append(entry, moveList(games[users[0]])...)
		}
		if next > first && len(paginate(slices.Concat(text, entry), true)) > 1 {
			break
		}
		text, next = append(text, entry...), next+1
	}
	messages := paginate(text, true)
	if left := len(s.Rows) - next; left > 0 {
		messages[len(messages)-1].Rows = row(v.button(&control.Results{Round: r.ID, First: next}, "button.more", words.Count(left)))
	}
	return messages
}
