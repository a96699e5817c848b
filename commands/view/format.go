package view

import (
	"context"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
)

// A look is how one of the game's formats is shown. Each part but the name has
// a plain default.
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

// lookOf is the table of looks. A test finds a format that has no row.
func lookOf(r game.Round) look {
	l := look{
		intro: func(*View, game.Round) string { return "" },
		terms: (*View).plainTerms, won: (*View).contestWon, next: (*View).plainNext,
		exits: func(*View, app.Board) []chat.Button { return nil },
		card:  (*View).plainCard, outcome: (*View).plainOutcome, ended: (*View).plainEnded, standings: "results",
	}
	switch r.Origin {
	case game.Classic, game.Posed:
		l.name = func(v *View, r game.Round) string { return v.Title(r.Start.Position) }
	case game.Fresh:
		l.name = func(v *View, r game.Round) string { return v.say("name.race", v.puzzle(r), v.level(r.Level)) }
	case game.Daily:
		l.name, l.next, l.card = (*View).dailyName, (*View).afterDaily, (*View).dailyCard
	case game.Practice:
		l.name, l.won = func(v *View, r game.Round) string { return v.say("name.practice", v.puzzle(r)) }, (*View).privateWon
	case game.Solo:
		l.name = func(v *View, r game.Round) string { return v.say("name.solo", v.puzzle(r)) }
		l.terms, l.won = (*View).soloTerms, (*View).soloWon
	case game.Lesson:
		l.name, l.intro, l.won, l.next = (*View).lessonName, (*View).lessonText, (*View).lessonWon, (*View).afterLesson
		l.exits = func(v *View, _ app.Board) []chat.Button { return []chat.Button{v.lessonsButton()} }
	case game.Training:
		l.name = func(v *View, r game.Round) string { return v.say("name.training", v.puzzle(r)) }
		l.terms, l.won, l.next, l.exits = (*View).trainingTerms, (*View).privateWon, (*View).afterTraining, (*View).trainingExits
	case game.Duel:
		l.name = func(v *View, r game.Round) string { return v.say("name.duel", v.puzzle(r), v.level(r.Level)) }
		l.card, l.outcome, l.ended = (*View).duelCard, (*View).duelOutcome, (*View).duelEnded
	case game.EventLeg:
		l.name, l.next = (*View).legName, (*View).afterLeg
		l.card, l.outcome, l.ended, l.standings = (*View).matchCard, (*View).matchOutcome, (*View).legEnded, "match"
	}
	return l
}

// name tells a round from the others that a player may have open.
func (v *View) name(r game.Round) string { return lookOf(r).name(v, r) }

func (v *View) puzzle(r game.Round) words.Arg { return words.Text("Puzzle", v.Title(r.Start.Position)) }
