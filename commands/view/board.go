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
	told bool   // a card just above has given the rules
}

// Board draws a board.
func (v *View) Board(b app.Board) []chat.Message { return v.boards(b, extras{}) }

// NewBoard is [View.Board] just below the round's card, which has the rules in the server's language.
func (v *View) NewBoard(b app.Board) []chat.Message {
	return v.boards(b, extras{told: v.seenBy(isOwn(b)).voice == v.public().voice})
}

// Holding is a board after the first tap of a move that takes two.
func (v *View) Holding(b app.Board, held string) chat.Message {
	if b.Stale {
		held = render.PutBack
	}
	x := extras{held: held}
	if in := v.seenBy(isOwn(b)); held != render.PutBack && in.usesTiles() {
		x.note = in.say("board.whereTo")
	}
	return v.board(b, x)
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
		messages = append(messages, private(lines(v.draw(b.Position, marksOf(b), false).text, v.progress(b))))
	}
	return messages
}

func (v *View) board(b app.Board, x extras) chat.Message {
	return v.seenBy(isOwn(b)).withKeys(func(v *View) chat.Message {
		var stale string
		if b.Stale {
			stale = small(v.say("board.stale"))
		}
		marks := marksOf(b)
		if !isPlayable(b) || !v.usesTiles() {
			marks.Window = render.Window{}
		}
		d := v.drawBoard(b, marks, x)
		text := lines(v.heading(b), lookOf(b.Round).intro(v, b.Round), d.text, v.progress(b), v.status(b, x), stale)
		m := chat.Message{Text: text, Files: d.files, Private: isOwn(b)}
		v.addButtons(&m, b, marks.Window, x.held)
		return m
	})
}

func (v *View) drawBoard(b app.Board, marks render.Marks, x extras) drawing {
	if v.Style == render.Emoji && b.Coaching != nil && (b.Coaching.Asked || b.Coaching.Lost()) {
		v = v.inASCII() // the coach names cells
	}
	if isPlayable(b) && v.tilesSuffice(b.Position) {
		return drawing{}
	}
	return v.draw(b.Position, marks, isFirstLook(b) && !x.told)
}

// marksOf marks a board's last move, or else what the coach points at.
func marksOf(b app.Board) render.Marks {
	_, marks := replay(b.Round.Start.Position, b.Seat.Line)
	if b.Seat.Last.Verb != game.Moved {
		marks.Moved = ""
	}
	if b.Coaching != nil {
		marks = withReason(marks, b.Coaching.Reason)
	}
	return marks
}

// isFirstLook reports whether a board is new, and its rules still are to its player.
func isFirstLook(b app.Board) bool { return b.Seat.First && b.Seat.Revision == 0 }

func (v *View) heading(b app.Board) string {
	parts := append([]string{bold(v.name(b.Round))}, v.tags(b)...)
	if b.Round.Timed() {
		parts = append(parts, v.say("common.ends", when(b.Round.Deadline)))
	}
	return dotted(parts...)
}

// tags say on what terms a board is played.
func (v *View) tags(b app.Board) (parts []string) {
	r := b.Round
	if !isOwn(b) && !v.Alone {
		parts = append(parts, v.say("board.shared"))
	}
	if r.Ranked() && b.Seat.Help != game.Unassisted {
		parts = append(parts, v.helped(b.Seat.Help))
	}
	if r.Rating > 0 {
		parts = append(parts, v.say("train.puzzleRating", words.Int("Rating", r.Rating)))
	}
	if r.Format().Points && b.Seated && (b.Seat.PointsDay == "" || b.Seat.Barred) {
		parts = append(parts, v.say("board.notForPoints"))
	}
	return parts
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
	case isStuck(b) && v.offersLessons(b) && b.Seat.First:
		return v.say("board.stuckNewcomer")
	case isStuck(b):
		return v.say("board.stuck")
	case !isFirstLook(b):
		return v.ratingChange(b.Seat.Rated)
	case x.told || b.Round.Format().Watched: // a lesson has words of its own
		return v.howToMove()
	}
	return lines(v.goalAndRule(b.Position), lookOf(b.Round).terms(v, b), v.howToMove())
}

// plainTerms gives, in a DM, what a card would have said.
func (v *View) plainTerms(b app.Board) string {
	if !b.Round.Alone {
		return ""
	}
	return v.history(b.Round)
}

func (v *View) howToMove() string {
	if v.usesTiles() {
		return small(v.say("board.howToTap"))
	}
	return small(v.say("board.howToMove"))
}

func (v *View) offersLessons(b app.Board) bool { return v.Newcomer && !b.Round.Format().Watched }
