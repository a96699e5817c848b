package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/draw"
	"leapfrog/internal/game"
	"leapfrog/puzzle"
)

// A drawing is a position in the player's style: text, or a picture and its legend.
type drawing struct {
	text  string
	files []chat.File
}

// style is the player's, unless that cannot be shown here.
func (v *View) style(p puzzle.Position) draw.Style {
	if v.Style == "" || v.Style == draw.Picture && !v.CanAttach || !draw.Fits(v.Style, p) {
		return draw.ASCII
	}
	return v.Style
}

// maxWords leaves room for the rest of a message beside a board in words.
const maxWords = 1024

func (v *View) draw(p puzzle.Position, marks draw.Marks) drawing {
	style := v.style(p)
	d := drawing{text: draw.Text(v.voice, style, p, marks)}
	switch style {
	case draw.Emoji:
	case draw.Words:
		if width(d.text) > maxWords {
			d.text = draw.Text(v.voice, draw.Picture, p, marks) // the same, put more briefly
		}
	case draw.Picture:
		if data, err := draw.PNG(p, marks); err == nil { // or else its description stands in for it
			d = drawing{files: []chat.File{{Name: "board.png", ContentType: "image/png", Description: d.text, Data: data}}}
		}
	default:
		d.text = block(d.text)
	}
	if legend := draw.Legend(v.voice, style, p, marks); legend != "" {
		d.text = lines(d.text, small(escape(legend)))
	}
	return d
}

// drawAfter draws the position that a line leads to, with its last move marked.
func (v *View) drawAfter(start puzzle.Position, line game.Line, pointed []string) (drawing, puzzle.Position) {
	p, marks := start, draw.Marks{Pointed: pointed}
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
	return lines(draw.Goal(v.voice, p), draw.Rule(v.voice, p))
}
