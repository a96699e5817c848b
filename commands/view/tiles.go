package view

import (
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/render"
)

// usesTiles reports whether a board is played by its pieces, and not by labelled keys.
func (v *View) usesTiles() bool { return v.Style != render.Spoken && !v.keysOnly }

// withKeys has a message of tiles fall back on what draw gives without them.
func (v *View) withKeys(draw func(*View) chat.Message) chat.Message {
	m := draw(v)
	if len(m.Board) > 0 {
		keys := *v
		keys.keysOnly = true
		m.Fallback = func() chat.Message { return draw(&keys) }
	}
	return m
}

// tileButtons draws tiles. One to which tap gives no id is disabled.
func tileButtons(tiles [][]render.Tile, tap func(render.Tile) string) [][]chat.Button {
	colours := [...]chat.Style{render.Blue: chat.Primary, render.Red: chat.Danger, render.Green: chat.Success}
	rows := make([][]chat.Button, len(tiles))
	for i, row := range tiles {
		rows[i] = make([]chat.Button, len(row))
		for j, t := range row {
			rows[i][j] = orOff(chat.Button{Emoji: t.Emoji, English: t.Name, ID: tap(t), Style: colours[t.Tint]}, i, j)
		}
	}
	return rows
}

// orOff disables a button that has no id, as Discord wants one even so.
func orOff(b chat.Button, row, column int) chat.Button {
	if b.ID == "" {
		b.ID, b.Disabled = control.ID("off", 10*row+column), true
	}
	return b
}

// tiles returns a board's tiles, and the moves of the coins that have two.
func tiles(b app.Board, window render.Window, held string) (rows [][]chat.Button, twoWay []chat.Button) {
	on := pin(b)
	rows = tileButtons(render.Tiles(b.Position, window, held), func(t render.Tile) string {
		switch {
		case t.Held:
			return control.ID("hold", on, render.PutBack)
		case len(t.Moves) == 0:
			return ""
		case len(t.Moves) == 1:
			return control.ID("move", on, t.Moves[0])
		}
		for _, m := range t.Moves {
			twoWay = append(twoWay, primary(chat.Button{Label: string(m), ID: control.ID("move", on, m)}))
		}
		return control.ID("hold", on, t.Name)
	})
	return rows, twoWay
}

// keys colours every legal move alike, so that none looks better.
func (v *View) keys(b app.Board, held string) [][]chat.Button {
	var all [][]chat.Button
	for i, keys := range v.painter(v.Style).Keys(b.Position, held) {
		buttons := make([]chat.Button, len(keys))
		for j, k := range keys {
			button := chat.Button{Label: k.Label, English: k.English}
			switch {
			case k.Move != "":
				button.ID, button.Style = control.ID("move", pin(b), k.Move), chat.Primary
			case k.Hold != "":
				button.ID, button.Style = control.ID("hold", pin(b), k.Hold), chat.Primary
			}
			buttons[j] = orOff(button, i, j)
		}
		all = append(all, buttons)
	}
	return all
}
