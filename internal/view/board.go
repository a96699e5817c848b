package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/draw"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

func (v *View) draw(p puzzle.Position) string {
	if v.Style == draw.Words {
		return draw.ReleasedWords(p)
	}
	return block(draw.ReleasedBoard(p))
}

// Board draws a board. A shared one is drawn for everyone, so a player who
// prefers words gets those in a message of their own.
func (v *View) Board(b game.Board) []chat.Message { return v.boards(b, "") }

// NewBoard is [View.Board] just below the round's card, which has the rules.
func (v *View) NewBoard(b game.Board) []chat.Message { return v.boards(b, v.howToMove()) }

// Holding is a board after the first tap of a move that takes two.
func (v *View) Holding(b game.Board, held string) chat.Message {
	m := v.board(b, "")
	if !b.Stale {
		m.Rows = v.boardButtons(b, held)
	}
	return m
}

// Practice opens a practice board, just before a move of the player's game.
func (v *View) Practice(b game.Board, move int) chat.Message {
	return v.board(b, v.say("board.practiceFrom", words.Int("Number", move)))
}

func (v *View) boards(b game.Board, note string) []chat.Message {
	messages := []chat.Message{v.board(b, note)}
	if b.Round.Mode == game.Together && v.Style == draw.Words {
		messages = append(messages, private(lines(v.draw(b.Position), v.progress(b))))
	}
	return messages
}

func (v *View) board(b game.Board, note string) chat.Message {
	own := b.Round.Mode == game.Race
	v = v.seenBy(own)
	heading := dotted(bold(v.name(b.Round)), v.say("board.shared"))
	if own {
		heading = dotted(bold(v.name(b.Round)), v.say("board.yours"), v.helped(b.Seat.Help))
	}
	if b.Round.Format().Points && b.Seat.PointsDay == "" && b.Seated {
		heading = dotted(heading, v.say("board.notForPoints"))
	}
	if b.Round.Timed() {
		heading = dotted(heading, v.say("common.ends", when(b.Round.Deadline)))
	}
	if note == "" {
		note = v.status(b)
	}
	if b.Stale {
		note = lines(note, small(v.say("board.stale")))
	}
	return chat.Message{Text: lines(heading, v.draw(b.Position), v.progress(b), note), Rows: v.boardButtons(b, ""), Private: own}
}

// progress is the line under a board: the last change, and the count against par.
func (v *View) progress(b game.Board) string {
	s := b.Seat
	moves := v.say("common.moves", words.Count(len(s.Line)))
	if s.Played > len(s.Line) && b.Position.FixedLength() {
		moves = v.say("result.withPlayed", words.Text("Result", moves), words.Count(s.Played))
	}
	return dotted(v.lastChange(b), moves, v.par(b.Round.Puzzle))
}

func (v *View) lastChange(b game.Board) string {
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
	if b.Round.Mode == game.Together {
		return v.say(shared, append(args, words.Text("Player", v.mention(s.Last.By)))...)
	}
	return v.say(own, args...)
}

// status says what the rules alone can tell. It never hints at a dead end that
// still has legal moves.
func (v *View) status(b game.Board) string {
	g, isGrid := b.Round.Start.Position.(puzzle.Grid)
	switch {
	case b.Position.Won():
		return v.victory(b)
	case len(b.Position.Moves()) == 0 && isGrid && b.Round.Origin == game.Classic && g.Rows() > 3:
		return v.say("board.stuckWarmUp")
	case len(b.Position.Moves()) == 0:
		return v.say("board.stuck")
	case b.Seat.Revision > 0:
		return ""
	}
	return lines(v.goalAndRule(b.Position), v.howToMove())
}

func (v *View) goalAndRule(p puzzle.Position) string {
	return lines(draw.ReleasedGoal(p), render.Rule(p))
}

func (v *View) howToMove() string { return small(v.say("board.howToMove")) }

func (v *View) victory(b game.Board) string {
	r, s := b.Round, b.Seat
	switch {
	case s.Struck:
		return v.say("win.struck")
	case r.Format().Private():
		return v.say("win.practice")
	}
	text := v.say("win.solved", words.Text("Result", dotted(v.result(r.Puzzle, s.Best), v.helped(s.Best.Help), v.points(s.Points))))
	if s.Best.Played != s.Played {
		text = v.say("win.earlierStands", words.Text("Result", dotted(v.result(r.Puzzle, s.Best), v.points(s.Points))))
	}
	var streak, next string
	if b.Streak > 0 {
		streak = v.say("win.streak", words.Count(b.Streak))
	}
	switch {
	case r.Format().Points && s.PointsDay == "":
		next = v.say("win.noPoints", words.Count(game.RacesPerDay))
	case !r.Proven && s.Best.Moves < r.Par:
		next = v.say("win.record")
	case s.Best.Moves > r.Par && r.Par > 0 && !r.Start.FixedLength():
		next = v.say("win.tryFewer")
	}
	return lines(text, streak, next)
}

// pin ties a button to the board as it is now.
func pin(b game.Board) control.Board {
	return control.Board{Round: b.Round.ID, Owner: b.Seat.Player, Revision: b.Seat.Revision}
}

func (v *View) boardButtons(b game.Board, held string) [][]chat.Button {
	var all [][]chat.Button
	if !b.Position.Won() {
		all = v.keys(b, held)
	}
	atStart := len(b.Seat.Line) == 0
	controls := []chat.Button{
		disabledIf(atStart, v.button(&control.Undo{Board: pin(b)}, "button.undo")),
		disabledIf(atStart, v.button(&control.Restart{Board: pin(b)}, "button.restart")),
		disabledIf(b.Position.Won(), v.button(&control.Hint{Board: pin(b)}, "button.hint")),
	}
	if len(b.Seat.Before) > 0 {
		controls = append(controls, v.button(&control.Restore{Board: pin(b)}, "button.restore"))
	}
	all = append(all, controls)
	if b.Round.Origin == game.Daily && b.Position.Won() {
		all = append(all, []chat.Button{primary(v.button(&control.Share{Round: b.Round.ID}, "button.share")), v.button(&control.Results{Round: b.Round.ID}, "button.standings")})
	}
	return all
}

// keys colours every legal move alike, so that none looks better.
func (v *View) keys(b game.Board, held string) [][]chat.Button {
	var all [][]chat.Button
	for i, keys := range draw.Keys(v.voice, v.Style, b.Position, held) {
		buttons := make([]chat.Button, len(keys))
		for j, k := range keys {
			buttons[j] = chat.Button{Label: k.Label, English: k.English, Style: chat.Primary}
			switch {
			case k.Move != "":
				buttons[j].ID = control.ID(&control.Move{Board: pin(b), Move: k.Move})
			case k.Hold != "":
				buttons[j].ID = control.ID(&control.Hold{Board: pin(b), Piece: k.Hold})
			default:
				buttons[j] = chat.Button{Label: k.Label, ID: control.ID(&control.Off{Number: 10*i + j}), Disabled: true}
			}
		}
		all = append(all, buttons)
	}
	return all
}
