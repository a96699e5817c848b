package view

import (
	"context"
	"slices"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// maxPages leaves room in a reply for the message that was pressed.
const maxPages = chat.MaxMessages - 1

// AskAnswer asks who should see the answer, or names its price.
func (v *View) AskAnswer(q *app.Refusal, method solver.Method) chat.Message {
	r, others, mayEnd := q.Round, q.Players, q.Code == app.AskToReveal
	if !mayEnd && q.Code != app.AskIfOwn {
		return v.askPrice(q, control.ID("mine-yes", r.ID, method))
	}
	buttons := []chat.Button{primary(v.button(control.ID("mine", r.ID, method), "button.justMe")), v.cancel()}
	var all string
	switch {
	case mayEnd && v.Alone:
		reveal := danger(v.button(control.ID("reveal", r.ID, method), "button.showAnswer"))
		return private(lines(bold(v.name(r)), v.say("solve.endsAlone")), reveal, v.cancel())
	case v.Alone:
		return private(lines(bold(v.name(r)), v.say("solve.sure")), primary(v.button(control.ID("mine", r.ID, method), "button.showAnswer")), v.cancel())
	case mayEnd:
		all = v.say("solve.endsForAll")
		if len(others) > 0 {
			all = v.say("solve.endsFor", words.Text("Players", v.mentions(others)))
		}
		buttons = slices.Insert(buttons, 0, danger(v.button(control.ID("reveal", r.ID, method), "button.reveal")))
	case !r.Format().InChannel():
		all = v.say("solve.staysHidden")
	default:
		all = v.say("solve.notYours")
	}
	return private(lines(dotted(bold(v.name(r)), v.say("solve.who")), all, v.say("solve.justMe")), buttons...)
}

// RoundEnded takes the place of [View.AskAnswer] once the answer is revealed.
func (v *View) RoundEnded() chat.Message { return private(v.say("solve.ended")) }

// Answer shows an answer: to the caller alone, unless it ended its round.
func (v *View) Answer(ctx context.Context, a app.Answer) []chat.Message {
	if a.Revealed {
		return v.revealed(ctx, a)
	}
	messages := v.answer(ctx, a, lines(v.answerHeading(a), v.answerTerms(a)), true)
	for _, exit := range lookOf(a.Round).exits(v, a.Board) {
		addButton(&messages[len(messages)-1], exit)
	}
	return messages
}

func (v *View) answerHeading(a app.Answer) string {
	if a.Midway {
		return dotted(bold(v.name(a.Round)), v.say("answer.headingMidway"))
	}
	return dotted(bold(v.name(a.Round)), v.say("answer.heading"))
}

// answerTerms says how far back an answer starts, and what it has cost.
func (v *View) answerTerms(a app.Answer) string {
	var back string
	switch {
	case a.Back > 0 && a.Unsure:
		back = v.say("answer.undoUnsure", words.Int("Number", a.Back))
	case a.Back > 0:
		back = v.say("answer.undoLost", words.Int("Number", a.Back))
	}
	return lines(back, v.ratingChange(a.Board.Seat.Rated))
}

func addButton(m *chat.Message, b chat.Button) {
	m.Rows = row(append(slices.Concat(m.Rows...), b)...)
}

// revealed shows an answer to all.
func (v *View) revealed(ctx context.Context, a app.Answer) []chat.Message {
	v = v.public()
	heading := dotted(bold(v.name(a.Round)), v.say("answer.revealedBy", words.Text("Player", v.mention(v.User))))
	messages := v.answer(ctx, a, heading, false)
	addButton(&messages[len(messages)-1], v.raceButton(a.Round))
	return messages
}

func (v *View) answer(ctx context.Context, a app.Answer, heading string, private bool) []chat.Message {
	heading = lines(heading, v.summary(a))
	sections := teach.Explain(v.voice, a.Method, a.From, a.Result)
	var files []chat.File
	pages := paginate(v.paragraphs(heading, sections), private)
	if len(pages) > maxPages { // only the list of every win grows so long
		pages, files = paginate(append(v.paragraphs(heading, sections[:1]), v.say("answer.inFile")), private), v.sectionFile(sections)
	}
	if len(a.Moves) > 0 {
		files = v.animation(ctx, teach.PlayedFrom(a.From, a.Result), a.Moves)
	}
	last := &pages[len(pages)-1]
	last.Files = files
	if a.Stored != "" {
		last.Rows = row(v.stepThrough(a.Stored))
	}
	return pages
}

func (v *View) stepThrough(stored string) chat.Button {
	return v.button(control.ID("watch", stored, 0), "button.stepThrough")
}

func (v *View) paragraphs(heading string, sections []teach.Section) []string {
	text := []string{heading}
	for _, s := range sections {
		var title, board string
		if s.Title != "" {
			title = bold(s.Title)
		}
		if s.Board != "" && v.Style != render.Spoken {
			board = block(s.Board)
		}
		parts := []string{lines(title, board)}
		for _, line := range s.Lines {
			parts = append(parts, prose(line)...)
		}
		if whole := lines(parts...); width(whole) <= chat.MaxText {
			parts = []string{whole} // so that no page ends halfway through it
		}
		text = append(text, parts...)
	}
	return text
}

// prose marks up a line of an explanation, which is either sentences or moves.
func prose(line string) []string {
	var moves []puzzle.Move
	for word := range strings.FieldsSeq(line) {
		m := puzzle.Move(word)
		_, isCell := m.Cell()
		_, _, isPair := m.Places()
		if !isCell && !isPair {
			return []string{escape(line)}
		}
		moves = append(moves, m)
	}
	return moveList(moves)
}

func (v *View) summary(a app.Answer) string {
	moves := words.Count(len(a.Moves))
	switch {
	case a.Method == solver.Direct:
		return v.say("answer.direct", moves)
	case a.Method == solver.Rotation:
		return v.say("answer.rotation", moves)
	case a.Method != solver.Best:
		return ""
	case a.Optimal:
		return v.say("answer.shortest", moves)
	}
	return v.say("answer.bestKnown", moves)
}

func (v *View) sectionFile(sections []teach.Section) []chat.File {
	var b strings.Builder
	for _, s := range sections {
		b.WriteString(lines(append([]string{s.Title, s.Board}, s.Lines...)...) + "\n\n")
	}
	return []chat.File{{Name: "wins.txt", ContentType: "text/plain; charset=utf-8", Description: v.say("answer.fileAbout"), Data: []byte(b.String())}}
}

// animation returns a line as a GIF, or nothing if it is too long for one:
// the text says it all anyway.
func (v *View) animation(ctx context.Context, start puzzle.Position, line []puzzle.Move) []chat.File {
	data, err := v.maker.Animate(ctx, start, line)
	if err != nil {
		return nil
	}
	about := v.say("answer.animationAbout", words.Text("Puzzle", v.Title(start)), words.Count(len(line)))
	return []chat.File{{Name: "line.gif", ContentType: "image/gif", Description: about, Data: data}}
}
