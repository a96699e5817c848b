package commands

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// resultsMessage announces how a round came out.
func resultsMessage(v game.View, how string) chat.Message {
	return fitted(v, endedButtons(v.Round), func(table string) string {
		if table == "" {
			table = "Nobody played."
		}
		return lines(dotted(bold(name(v.Round)), how, par(v.Round.Puzzle)), table, shareCode(v.Round))
	})
}

// finalResults is a timed round's last word: the table, and the winner's line.
func (h *Handlers) finalResults(ctx context.Context, space string, v game.View, how string) (chat.Message, error) {
	m := resultsMessage(v, how)
	if len(v.Standings) == 0 || !v.Standings[0].Finished() || v.Standings[0].Struck {
		return m, nil
	}
	winners := v.Standings[0].Users()
	games, err := h.game.Lines(ctx, space, v.Round, winners)
	if err != nil || len(games) == 0 {
		return m, err
	}
	line := games[winners[0]]
	if text := lines(m.Text, "The winning line: "+lines(moveList(line)...)); width(text) <= chat.MaxText {
		m.Text = text // one that is too long is still whole under Results
	}
	m.Files = animation(v.Round.Start.Position, line)
	return m, nil
}

// results pages through a round's whole table, with each player's line once
// the round has ended.
func (h *Handlers) results(ctx context.Context, req request) (chat.Reply, error) {
	first, err := req.control.number(1)
	if err != nil {
		return chat.Reply{}, err
	}
	v, err := h.game.View(ctx, req.caller.Ref(req.control.args[0]), req.caller.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	if v.Round.Hidden(req.Time) || first >= len(v.Standings) {
		return chat.Reply{}, refusal("There are no results to show.")
	}
	page := v.Standings[first:min(first+topTen, len(v.Standings))]
	games, err := h.linesOf(ctx, req, v.Round, page)
	if err != nil {
		return chat.Reply{}, err
	}
	ranks, next := v.Ranks(), first
	text := []string{dotted(bold(name(v.Round)), par(v.Round.Puzzle))}
	for _, s := range page {
		entry := []string{standing(v.Round, s, ranks[next])}
		if users := s.Users(); len(users) > 0 {
			entry = append(entry, moveList(games[users[0]])...)
		}
		if next > first && len(paginate(slices.Concat(text, entry), true)) > 1 {
			break
		}
		text, next = append(text, entry...), next+1
	}
	messages := paginate(text, true)
	if left := len(v.Standings) - next; left > 0 {
		messages[len(messages)-1].Rows = row(button(fmt.Sprintf("%d more", left), doResults, v.Round.ID, strconv.Itoa(next)))
	}
	return say(messages...), nil
}

// linesOf returns the moves behind standings, unless they would help in a live round.
func (h *Handlers) linesOf(ctx context.Context, req request, r game.Round, page []game.Standing) (map[string]game.Line, error) {
	if !r.Closed() {
		return nil, nil
	}
	if err := h.mayStudy(ctx, req, r.Start.Position); err != nil {
		if _, refused := req.refusal(err); refused {
			return nil, nil
		}
		return nil, err
	}
	return h.game.Lines(ctx, req.caller.Space, r, game.View{Standings: page}.Users())
}
