package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// A drawing is a position in the player's style: text, or a picture and its legend.
type drawing struct {
	text  string
	files []chat.File
}

// style is the player's, unless that cannot be shown here.
func (v *View) style(p puzzle.Position) render.Style {
	if v.Style == "" || !render.Fits(v.Style, p) {
		return render.ASCII
	}
	return v.Style
}

// maxWords leaves room for the rest of a message beside a board in words.
const maxWords = 1024

func (v *View) draw(p puzzle.Position, marks render.Marks, firstLook bool) drawing {
	style := v.style(p)
	if style == render.Emoji && (len(marks.Pointed)+marks.Cut > 0 || v.keysOnly) { // emoji have no marks, and no names for keys to go by
		style = render.ASCII
	}
	d := drawing{text: v.painter(style).Text(p, marks)}
	switch style {
	case render.Emoji:
	case render.Spoken:
		if width(d.text) > maxWords {
			d.text = v.painter(render.Picture).Text(p, marks) // the same, put more briefly
		}
	case render.Picture:
		if data, err := render.PNG(p, marks); err == nil { // or else its description stands in for it
			d = drawing{files: []chat.File{{Name: "board.png", ContentType: "image/png", Description: d.text, Data: data}}}
		}
	default:
		d.text = block(d.text)
	}
	if legend := v.painter(style).Legend(p, marks, firstLook); legend != "" {
		d.text = lines(d.text, small(escape(legend)))
	}
	return d
}

// tilesSuffice reports whether a board's buttons need no drawing above them.
func (v *View) tilesSuffice(p puzzle.Position) bool {
	return v.usesTiles() && v.style(p) == render.Emoji
}

func (v *View) inASCII() *View {
	plain := *v
	plain.Style = render.ASCII
	return &plain
}

// replay returns the position that a line leads to, with its last move and its window marked.
func replay(start puzzle.Position, line game.Line) (puzzle.Position, render.Marks) {
	p, marks := start, render.Marks{Window: render.Window{}.Follow(start)}
	for _, m := range line {
		next, err := p.Play(m)
		if err != nil { // stored lines are checked when they are read
			break
		}
		p, marks.From, marks.Moved = next, p, m
		if marks.Window != (render.Window{}) {
			marks.Window = marks.Window.Follow(p)
		}
	}
	return p, marks
}

// drawAfter draws the position that a line leads to, where there are no tiles.
func (v *View) drawAfter(start puzzle.Position, line game.Line, why teach.Reason) (drawing, puzzle.Position) {
	p, marks := replay(start, line)
	marks.Window = render.Window{}
	return v.draw(p, withReason(marks, why), false), p
}

// withReason adds the marks of a reason that holds on the board as it stands.
func withReason(marks render.Marks, why teach.Reason) render.Marks {
	if len(why.Line) == 0 {
		marks.Pointed, marks.Cut = why.Pointed, why.Cut
	}
	return marks
}

func (v *View) goalAndRule(p puzzle.Position) string {
	return lines(v.painter(v.Style).Goal(p), v.painter(v.Style).Rule(p))
}

func (v *View) painter(s render.Style) render.Painter {
	return render.Painter{Voice: v.voice, Style: s}
}
