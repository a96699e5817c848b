package view

import (
	"slices"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// The page draws its own boards, and takes from here the words and buttons that go with them.

// A Note is what there is to say of a position, and what may be done about it.
type Note struct {
	Text    string
	Marks   render.Marks
	Hinted  puzzle.Move
	Buttons []chat.Button
}

// A Caption is all that stands around a board.
type Caption struct {
	Note
	Title, Intro, Rules string
	Tags                []string
	Exits               []chat.Button
}

// Caption words a board, whether its round is waiting, open or over.
func (v *View) Caption(b app.Board) Caption {
	r, look := b.Round, lookOf(b.Round)
	if r.Hidden(v.Now) {
		c := Caption{Title: v.raceHeading(r)}
		if r.Format().Invited {
			c.Title = v.duelHeading(r)
		}
		if r.Closed() {
			c.Text = v.say("card.calledOff")
		}
		return c
	}
	c := Caption{Title: v.name(r), Tags: v.tags(b), Intro: look.intro(v, r)}
	b.Seat.First = false // as the rules always show
	switch {
	case r.Closed():
		c.Tags, c.Buttons = append(c.Tags, v.ending(r)), append(v.endedButtons(r), primary(v.anotherButton(r)))
		if c.Text = v.say("refuse.endedPressed"); b.Seat.Finished() && !b.Seat.Void() {
			c.Text = lines(v.solved(r.Puzzle, b.Seat.Best), v.points(b.Seat.Points))
		}
		return c
	case b.Position.Won():
		c.Text, c.Buttons, c.Exits = look.won(v, b), look.next(v, b), v.doneButton(b)
		return c
	}
	c.Buttons, c.Exits = v.offers(b), v.waysOut(b)
	if b.Seat.Hinting {
		c.Exits = append(c.Exits, v.button(control.ID("hints", pin(b), false), "button.hintsOff"))
	}
	if b.Coaching != nil {
		c.Marks, c.Hinted = withReason(c.Marks, b.Coaching.Reason), b.Coaching.Next
	}
	c.Text, c.Rules = v.status(b, extras{}), lines(v.goalAndRule(b.Position), look.terms(v, b))
	return c
}

// Rows returns the top of the standings that a card shows.
func (v *View) Rows(c app.Card) []Row {
	if c.Round.Format().Summed {
		return v.matchRows(c.Match, min(score.PageSize, len(c.Match.Rows)))
	}
	return v.roundRows(c.Standings, 0, min(score.PageSize, len(c.Rows)))
}

// A Film is one or more lines to watch from one start. It opens at its first moment.
type Film struct {
	Title, Text string
	Start       puzzle.Position
	Moments     []Moment
}

// A Moment is a note on a line, after some of its moves.
type Moment struct {
	Note
	Line game.Line
	At   int
}

// AnswerFilm shows an answer.
func (v *View) AnswerFilm(a app.Answer) Film {
	return Film{v.answerHeading(a), lines(v.answerTerms(a), strings.TrimRight(v.summary(a), " \u00a0\u202f:：")), teach.PlayedFrom(a.From, a.Result), []Moment{{Line: a.Win()}}}
}

// TryFilm shows the best try from a lost board, and the check that it fails.
func (v *View) TryFilm(r app.Replay) Film {
	jam := Note{Text: v.why(r.Jam, words.Phrase{}), Marks: withReason(render.Marks{}, r.Jam)}
	return Film{Title: v.Title(r.Start.Position), Start: r.Start.Position, Moments: []Moment{{jam, r.Line, len(r.Line)}}}
}

// ReviewFilm stops a game at each of its slips, and where each try was lost.
func (v *View) ReviewFilm(r app.Review) Film {
	f := Film{Title: v.say("review.heading"), Text: v.reviewed(r), Start: r.Round.Start.Position}
	for i, s := range append([]app.Study{r.Main}, r.Tries...) {
		for _, slip := range dearest(s.Slips, maxSlips) {
			if i > 0 && !slip.Lost {
				continue
			}
			retry := v.button(practise(s, slip), "button.practiseMove", words.Int("Number", slip.Number))
			m := Moment{Note{Text: v.verdict(slip), Hinted: slip.Better, Buttons: []chat.Button{retry}}, s.Line, slip.Number - 1}
			if slices.ContainsFunc(f.Moments, func(told Moment) bool { return told.Text == m.Text }) {
				continue
			}
			if f.Moments = append(f.Moments, m); slip.Lost {
				why := s.Fall.Reason
				line := slices.Concat(s.Line[:slip.Number], game.Line(why.Line))
				jam := Note{Text: v.why(why, words.Phrase{}), Marks: render.Marks{Pointed: why.Pointed, Cut: why.Cut}}
				f.Moments = append(f.Moments, Moment{jam, line, len(line)})
			}
		}
	}
	if len(r.Main.Slips) == 0 {
		f.Moments = slices.Insert(f.Moments, 0, Moment{Note: Note{Text: lines(v.verdicts(r)...)}, Line: r.Main.Line})
	}
	return f
}
