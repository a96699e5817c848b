package web

import (
	"context"
	"slices"

	"leapfrog/commands/view"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// showHome answers with the menu.
func showHome(ctx context.Context, r *request) (reply, error) {
	progress, err := r.app.Progress(ctx, r.who)
	if err != nil {
		return reply{}, err
	}
	v, catalogue := r.view.Voice(), words.BuiltIn()
	out := &home{Languages: map[string]string{}, Shelves: []shelf{
		{"ways", "", r.ways(ctx, progress)},
		{"puzzles", v.Say("web.classics"), r.puzzles(classics())},
		{"lessons", v.Say("learn.heading"), r.lessons(progress)},
		{"puzzles", v.Say("web.otherRules"), r.puzzles(slices.Concat(grids(puzzle.Classic), grids(puzzle.Free)))},
	}}
	for _, code := range catalogue.Languages() {
		out.Languages[code] = catalogue.Voice(code).Say("common.language")
	}
	return reply{Home: out}, nil
}

func (r *request) ways(ctx context.Context, progress game.Progress) (tiles []tile) {
	v := r.view.Voice()
	if b, err := r.app.Look(ctx, r.who, game.Target{}); err == nil && len(b.Seat.Line) > 0 && !b.Position.Won() {
		tiles = append(tiles, tile{Label: v.Say("button.playOn"), Call: call{Verb: "play", Round: b.Round.ID}, Detail: r.view.Caption(b).Title, Icon: "watch"})
	}
	passed := v.Say("stats.lessons", words.Int("Passed", len(progress.Lessons)), words.Int("Total", len(teach.Ladder())))
	tiles = append(tiles,
		tile{Label: v.Say("button.learn"), Call: call{Verb: "resume"}, Detail: passed, Icon: "learn"},
		tile{Label: v.Say("button.playDaily"), Call: call{Verb: "daily"}, Detail: v.Say("web.daily"), Icon: "daily"})
	for _, kind := range supply.Kinds() {
		rating := v.Say("web.rating", words.Int("Rating", progress.Skill(string(kind)).Value()))
		label := v.Say("name.training", words.Text("Puzzle", v.Say(view.KindName(kind))))
		tiles = append(tiles, tile{Label: label, Call: call{Verb: "train", Which: string(kind)}, Detail: rating, Icon: string(kind)})
	}
	return tiles
}

func (r *request) lessons(progress game.Progress) (tiles []tile) {
	for _, l := range teach.Ladder() {
		tiles = append(tiles, tile{Label: r.view.Voice().Phrase(l.Title), Call: call{Verb: "learn", Which: l.Key}, Done: slices.Contains(progress.Lessons, l.Key)})
	}
	return tiles
}

func (r *request) puzzles(starts []puzzle.Position) (tiles []tile) {
	for _, p := range starts {
		tiles = append(tiles, tile{Label: r.view.Title(p), Call: call{Verb: "solo", Which: p.String()}, Start: p.String()})
	}
	return tiles
}

func grids(rules puzzle.Rules) []puzzle.Position {
	first, _ := puzzle.NewGrid(teach.MinGrid, teach.MinGrid, rules) // the size is sound
	return supply.Sizes(first)
}

func classics() (starts []puzzle.Position) {
	for _, kind := range teach.Kinds() {
		starts = append(starts, supply.Sizes(kind.First)...)
	}
	for _, n := range puzzle.Shelf() {
		if !slices.Contains(starts, n.Start) {
			starts = append(starts, n.Start)
		}
	}
	return starts
}
