package commands

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"leapfrog/commands/internal/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/zone"
	"leapfrog/puzzle"
)

// suggest answers autocomplete.
func (h *Handlers) suggest(ctx context.Context, req *request) (chat.Reply, error) {
	typed, err := req.typed(req.Focused)
	if err != nil {
		return chat.Reply{}, err
	}
	if req.Command != "move" {
		_ = h.readPrefs(ctx, req) // without them the player's locale will do
	}
	var all []chat.Choice
	switch req.Command {
	case "move":
		b, err := h.game.Look(ctx, req.caller, game.Target{})
		if err != nil {
			return chat.Reply{}, err
		}
		all = view.Plain(suggestMoves(b.Position, typed))
	case "puzzle":
		all = req.view.Puzzles(typed)
	case "learn":
		all = req.view.LessonChoices(typed)
	case "event cancel":
		events, err := h.events(ctx, req)
		if err != nil {
			return chat.Reply{}, err
		}
		all = req.view.EventChoices(events, typed)
	case "settings":
		all = view.Plain(zone.Suggest(typed))
	}
	return chat.Reply{Choices: view.Suggestions(all)}, nil
}

// suggestMoves carries on a typed line with each legal move. A line that is
// already whole comes first, because Enter picks the first choice.
func suggestMoves(p puzzle.Position, typed string) []string {
	var offers []string
	var partial string
	line, after, err := puzzle.ReadLine(p, typed)
	if err != nil {
		cut := strings.LastIndexFunc(typed, func(r rune) bool { return r < unicode.MaxASCII && (unicode.IsSpace(r) || r == ',' || r == ';') }) + 1
		line, after, err = puzzle.ReadLine(p, typed[:cut])
		if err != nil {
			return nil
		}
		partial = strings.ToLower(typed[cut:])
	} else if len(line) > 0 {
		offers = append(offers, puzzle.FormatLine(line))
	}
	for _, m := range after.Moves() {
		if strings.HasPrefix(string(m), partial) {
			offers = append(offers, puzzle.FormatLine(append(slices.Clip(line), m)))
		}
	}
	return offers
}
