package commands

import (
	"context"
	"strings"
	"unicode"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
	"leapfrog/render"
)

const (
	maxChoices = 25
	maxChoice  = 100
)

// suggest answers autocomplete.
func (h *Handlers) suggest(ctx context.Context, req request) (chat.Reply, error) {
	typed, err := req.typed(req.Focused)
	if err != nil {
		return chat.Reply{}, err
	}
	var all []chat.Choice
	switch req.Command {
	case "move":
		b, err := h.game.Look(ctx, req.caller, game.Target{})
		if err != nil {
			return chat.Reply{}, err
		}
		all = choices(suggestMoves(b.Position, typed)...)
	case "puzzle":
		all = suggestPuzzles(typed)
	case "settings":
		all = choices(suggestZones(typed)...)
	}
	var reply chat.Reply
	for _, c := range all {
		if width(c.Name) <= maxChoice && width(c.Value) <= maxChoice && len(reply.Choices) < maxChoices {
			reply.Choices = append(reply.Choices, c)
		}
	}
	return reply, nil
}

// suggestMoves carries on a typed line with each legal move. A line that is
// already whole comes first, because Enter picks the first choice.
func suggestMoves(p puzzle.Position, typed string) []string {
	var offers []string
	var partial string
	line, after, err := puzzle.ReadLine(p, typed)
	if err != nil {
		cut := strings.LastIndexFunc(typed, func(r rune) bool { return r < unicode.MaxASCII && (unicode.IsSpace(r) || r == ',' || r == ';') }) + 1
		if line, after, err = puzzle.ReadLine(p, typed[:cut]); err != nil {
			return nil
		}
		partial = strings.ToLower(typed[cut:])
	} else if len(line) > 0 {
		offers = append(offers, puzzle.FormatLine(line))
	}
	for _, m := range after.Moves() {
		if strings.HasPrefix(string(m), partial) {
			offers = append(offers, joined(" ", puzzle.FormatLine(line), string(m)))
		}
	}
	return offers
}

func suggestPuzzles(typed string) []chat.Choice {
	var offers []chat.Choice
	want := strings.ToLower(strings.TrimSpace(typed))
	for _, n := range puzzle.Shelf() {
		if strings.Contains(n.Name, want) || strings.Contains(strings.ToLower(n.Title), want) {
			offers = append(offers, chat.Choice{Name: n.Title + " (" + n.Name + ")", Value: n.Name})
		}
	}
	if p, err := readPosition(typed); err == nil && len(offers) == 0 {
		offers = append(offers, chat.Choice{Name: "This position: " + render.Title(p), Value: puzzle.Code(p)})
	}
	return offers
}
