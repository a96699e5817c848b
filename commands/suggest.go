package commands

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/zone"
	"leapfrog/puzzle"
)

// suggest answers autocomplete.
func suggest(ctx context.Context, r *request) (chat.Reply, error) {
	typed, err := r.typed(r.Focused)
	if err != nil {
		return refuse(err)
	}
	if r.Command != "move" {
		_ = r.readPrefs(ctx) // without them the player's locale will do
	}
	var all []chat.Choice
	switch r.Focused {
	case "moves":
		b, err := r.app.Look(ctx, r.who, game.Target{})
		if err != nil {
			return refuse(err)
		}
		all = view.Plain(suggestMoves(b.Position, typed))
	case "which":
		all = r.view.Puzzles(typed)
	case "lesson":
		all = r.view.LessonChoices(typed)
	case "event":
		events, err := r.app.Events(ctx, r.who)
		if err != nil {
			return refuse(err)
		}
		all = r.view.EventChoices(events, typed)
	case "start":
		clock, err := r.app.Clock(ctx, r.who, r.clock())
		if err != nil {
			return refuse(err)
		}
		starts, _ := clock.Readings(typed) // what cannot be read yet gets no suggestion
		for _, s := range starts {
			all = append(all, chat.Choice{Name: clock.Label(s), Value: clock.Show(s)})
		}
	case "timezone":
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
