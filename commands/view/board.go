package view

import (
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/render"
)

// extras are what may come with a board.
type extras struct {
	note string // in place of the board's own status
	held string // the first tap of two
}

// Board draws a board.
func (v *View) Board(b app.Board) []chat.Message { return v.boards(b, extras{}) }

// NewBoard is [View.Board] just below the round's card, which has the rules.
func (v *View) NewBoard(b app.Board) []chat.Message {
	return v.boards(b, extras{note: v.seenBy(isOwn(b)).howToMove()})
}

// Holding is a board after the first tap of a move that takes two.
func (v *View) Holding(b app.Board, held string) chat.Message {
	if b.Stale {
		held = ""
	}
	return v.board(b, extras{held: held})
}

// Practice opens a practice board, just before a move of the player's game.
func (v *View) Practice(b app.Board, move int) chat.Message {
	return v.board(b, extras{note: v.say("board.practiceFrom", words.Int("Number", move))})
}

// Rescue leads back to a board whose message was lost.
func (v *View) Rescue(r game.Round) *chat.Message {
	return new(private(v.say("board.lost"), v.playButton(r)))
}

// isOwn reports whether a board is private.
func isOwn(b app.Board) bool { return b.Round.Mode == game.Race }

// boards is a board's message. A shared one is drawn for everyone, so a player
// who prefers words gets those in a message of their own.
func (v *View) boards(b app.Board, x extras) []chat.Message {
	messages := []chat.Message{v.board(b, x)}
	if !isOwn(b) && !v.Alone && v.Style == render.Spoken {
		messages = append(messages, private(lines(v.drawBoard(b).text, v.progress(b))))
	}
	return messages
}

func (v *View) board(b app.Board, x extras) chat.Message {
	v = v.seenBy(isOwn(b))
	var stale string
	if b.Stale {
		stale = small(v.say("board.stale"))
	}
	d := v.drawBoard(b)
	text := lines(v.heading(b), lookOf(b.Round).intro(v, b.Round), d.text, v.progress(b), v.status(b, x), stale)
	return chat.Message{Text: text, Files: d.files, Rows: v.boardButtons(b, x), Private: isOwn(b)}
}

func (v *View) drawBoard(b app.Board) drawing {
	var pointed []string
	if b.Coaching != nil {
		pointed = b.Coaching.Reason.Pointed
	}
	if b.Seat.Last.Verb != game.Moved {
		return v.draw(b.Position, render.Marks{Pointed: pointed})
	}
	d, _ := v.drawAfter(b.Round.Start.Position, b.Seat.Line, pointed)
	return d
}

func (v *View) heading(b app.Board) string {
	r := b.Round
	parts := []string{bold(v.name(r))}
	switch {
	case r.Format().Private() || v.Alone:
	case isOwn(b):
		parts = append(parts, v.say("board.yours"))
	default:
		parts = append(parts, v.say("board.shared"))
	}
	if r.Ranked() {
		parts = append(parts, v.helped(b.Seat.Help))
	}
	if r.Rating > 0 {
		parts = append(parts, v.say("train.puzzleRating", words.Int("Rating", r.Rating)))
	}
	if r.Format().Points && b.Seated && (b.Seat.PointsDay == "" || b.Seat.Barred) {
		parts = append(parts, v.say("board.notForPoints"))
	}
	if r.Timed() {
		parts = append(parts, v.say("common.ends", when(r.Deadline)))
	}
	return dotted(parts...)
}

// progress says what was last done to a board, and how it stands against par.
func (v *View) progress(b app.Board) string {
	s := b.Seat
	if s.Won {
		return v.lastChange(b)
	}
	count := v.say("board.soFar", words.Count(len(s.Line)))
	if s.Played > len(s.Line) && b.Position.FixedLength() {
		count = v.say("result.withPlayed", words.Text("Result", count), words.Count(s.Played))
	}
	if b.Round.Format().Watched { // a lesson is not about par
		return lines(v.lastChange(b), count)
	}
	return lines(v.lastChange(b), dotted(count, v.par(b.Round.Puzzle)))
}

func (v *View) lastChange(b app.Board) string {
	s := b.Seat
	var own, shared words.ID
	switch {
	case s.Last.Verb == game.Moved && s.Last.Count > 1:
		own, shared = "board.youPlayedLine", "board.playedLine"
	case s.Last.Verb == game.Moved:
		own, shared = "board.youPlayed", "board.played"
	case s.Last.Verb == game.Undid:
		own, shared = "board.youUndid", "board.undid"
	case s.Last.Verb == game.Restarted:
		own, shared = "board.youRestarted", "board.restarted"
	case s.Last.Verb == game.Restored:
		own, shared = "board.youRestored", "board.restored"
	}
	args := []words.Arg{words.Count(s.Last.Count)}
	if s.Last.Verb == game.Moved {
		args = append(args, words.Text("Move", string(s.Line[len(s.Line)-1])))
	}
	if isOwn(b) || v.Alone {
		return v.say(own, args...)
	}
	return v.say(shared, append(args, words.Text("Player", v.mention(s.Last.By)))...)
}

func isStuck(b app.Board) bool { return !b.Position.Won() && len(b.Position.Moves()) == 0 }

// status says what the rules alone can tell, unless the board is coached. It
// never hints at a dead end that still has legal moves.
func (v *View) status(b app.Board, x extras) string {
	var coached string
	if b.Coaching != nil {
		coached = v.coaching(b)
	}
	switch {
	case x.note != "":
		return x.note
	case b.Position.Won():
		return lookOf(b.Round).won(v, b)
	case coached != "":
		return lines(coached, v.ratingChange(b.Seat.Rated))
	case b.Seat.Done && b.Round.Format().EndsWhenDone:
		return v.say("board.done")
	case isStuck(b) && v.offersLessons(b):
		return v.say("board.stuckNewcomer")
	case isStuck(b):
		return v.say("board.stuck")
	case b.Seat.Revision > 0:
		return v.ratingChange(b.Seat.Rated)
	}
	return lookOf(b.Round).opening(v, b)
}

// plainOpening gives the rules, and in a DM what a card would have said.
func (v *View) plainOpening(b app.Board) string {
	var history string
	if b.Round.Alone {
		history = v.history(b.Round)
	}
	return lines(history, v.goalAndRule(b.Position), v.howToMove())
}

func (v *View) howToMove() string { return small(v.say("board.howToMove")) }

func (v *View) offersLessons(b app.Board) bool { return v.Newcomer && !b.Round.Format().Watched }
