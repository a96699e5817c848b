package view

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
)

// A look is how one of the game's formats is shown.
type look struct {
	name  func(*View, game.Round) string
	intro func(*View, game.Round) string       // above every board
	terms func(*View, app.Board) string        // what goes with the rules
	won   func(*View, app.Board) string        // below a win
	next  func(*View, app.Board) []chat.Button // what a win leads on to
	exits func(*View, app.Board) []chat.Button // ways to leave a board that is not won

	card      func(*View, app.Card) chat.Message
	outcome   func(*View, context.Context, app.Outcome) chat.Message
	ended     func(*View, game.Round) []chat.Button // on whatever speaks of it once it has ended
	standings string                                // the verb of the button that shows them
}

// lookOf goes by what a format does, so a new one needs nothing here.
func lookOf(r game.Round) look {
	l := look{
		name: (*View).plainName, intro: func(*View, game.Round) string { return "" },
		terms: (*View).plainTerms, won: (*View).contestWon, next: (*View).plainNext,
		exits: func(*View, app.Board) []chat.Button { return nil },
		card:  (*View).plainCard, outcome: (*View).plainOutcome, ended: (*View).plainEnded, standings: "results",
	}
	f := r.Format()
	if f.Private() {
		l.won = (*View).privateWon
	}
	switch {
	case f.Dated:
		l.name, l.next, l.card = (*View).dailyName, (*View).afterDaily, (*View).dailyCard
	case f.Private() && f.Source == game.Chosen:
		l.terms, l.won = (*View).soloTerms, (*View).soloWon
	case f.Watched:
		l.name, l.intro, l.won, l.next = (*View).lessonName, (*View).lessonText, (*View).lessonWon, (*View).afterLesson
		l.exits = func(v *View, _ app.Board) []chat.Button { return []chat.Button{v.lessonsButton()} }
	case f.Help == game.Loss:
		l.terms, l.next, l.exits = (*View).trainingTerms, (*View).afterTraining, (*View).trainingExits
	case f.Tallied:
		l.card, l.outcome, l.ended = (*View).duelCard, (*View).duelOutcome, (*View).duelEnded
	case f.Summed:
		l.name, l.next = (*View).legName, (*View).afterLeg
		l.card, l.outcome, l.ended, l.standings = (*View).matchCard, (*View).matchOutcome, (*View).legEnded, "match"
	}
	return l
}

// name tells a round from the others that a player may have open.
func (v *View) name(r game.Round) string { return lookOf(r).name(v, r) }

func (v *View) plainName(r game.Round) string {
	if name := r.Format().Name; name != "" {
		return v.say(name, v.puzzle(r), v.level(r.Level))
	}
	return v.Title(r.Start.Position)
}

func (v *View) puzzle(r game.Round) words.Arg { return words.Text("Puzzle", v.Title(r.Start.Position)) }
