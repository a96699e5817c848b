package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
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

func (v *View) draw(p puzzle.Position, marks render.Marks) drawing {
	style := v.style(p)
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
	if legend := v.painter(style).Legend(p, marks); legend != "" {
		d.text = lines(d.text, small(escape(legend)))
	}
	return d
}

// drawAfter draws the position that a line leads to, with its last move marked.
func (v *View) drawAfter(start puzzle.Position, line game.Line, pointed []string) (drawing, puzzle.Position) {
	p, marks := start, render.Marks{Pointed: pointed}
	for _, m := range line {
		next, err := p.Play(m)
		if err != nil { // stored lines are checked when they are read
			break
		}
		p, marks.From, marks.Moved = next, p, m
	}
	return v.draw(p, marks), p
}

func (v *View) goalAndRule(p puzzle.Position) string {
	return lines(v.painter(v.Style).Goal(p), v.painter(v.Style).Rule(p))
}

func (v *View) painter(s render.Style) render.Painter {
	return render.Painter{Voice: v.voice, Style: s}
}
