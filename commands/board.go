package commands

import (
	"fmt"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/render"
)

// boardMessages draws a board. A shared one is drawn for everyone, so a player
// who prefers words gets those in a message of their own.
func (req request) boardMessages(b game.Board, note string) []chat.Message {
	messages := []chat.Message{req.boardMessage(b, note)}
	if b.Round.Mode == game.Together && b.Words {
		messages = append(messages, chat.Message{Text: lines(draw(b.Position, true), progress(b)), Private: true})
	}
	return messages
}

func (req request) boardMessage(b game.Board, note string) chat.Message {
	own := b.Round.Mode == game.Race
	heading := dotted(bold(name(b.Round)), "shared board")
	if own {
		heading = dotted(bold(name(b.Round)), "your board", helpWord(b.Seat.Help))
	}
	if b.Round.Origin == game.Fresh && b.Seat.Counts == "" && !b.Seat.Active.IsZero() {
		heading = dotted(heading, "not for points")
	}
	if b.Round.Timed() {
		heading = dotted(heading, "ends "+when(b.Round.Deadline))
	}
	if note == "" {
		note = req.status(b)
	}
	if b.Stale {
		note = lines(note, small("That button was out of date. This is the board now."))
	}
	return chat.Message{
		Text:    lines(heading, draw(b.Position, b.Words && own), progress(b), note),
		Rows:    boardButtons(b, ""),
		Private: own,
	}
}

// progress is the line under a board: the last change, and the count against par.
func progress(b game.Board) string {
	s := b.Seat
	moves := english.Count(len(s.Line), "move")
	if s.Played > len(s.Line) && b.Position.FixedLength() {
		moves += fmt.Sprintf(" (%d played)", s.Played)
	}
	return dotted(lastChange(b), moves, par(b.Round.Puzzle))
}

func lastChange(b game.Board) string {
	s := b.Seat
	var text string
	switch s.Last.Verb {
	case game.Moved:
		if text = "played "; s.Last.Count > 1 {
			text += english.Count(s.Last.Count, "move") + ", ending "
		}
		text += bold(string(s.Line[len(s.Line)-1]))
	case game.Undid:
		text = "undid " + english.Count(s.Last.Count, "move")
	case game.Restarted:
		text = "restarted"
	case game.Restored:
		text = "put back " + english.Count(s.Last.Count, "move")
	default:
		return ""
	}
	if b.Round.Mode == game.Together {
		return mention(s.Last.By) + " " + text
	}
	return "You " + text
}

// status says what the rules alone can tell. It never hints at a dead end that
// still has legal moves.
func (req request) status(b game.Board) string {
	switch {
	case b.Position.Won():
		return req.victory(b)
	case len(b.Position.Moves()) == 0:
		text := "**No legal move is left.** That happens to everyone! Tap **Undo**, or **Hint** to see where it went wrong."
		if easier := req.gentler(b.Round); easier != "" {
			text += " Or warm up on " + easier + "."
		}
		return text
	case b.Seat.Revision > 0:
		return ""
	}
	return lines(render.Goal(b.Position), render.Rule(b.Position), req.howToMove())
}

func (req request) howToMove() string {
	return small("Tap a move, or type " + req.command("move") + ".")
}

func (req request) victory(b game.Board) string {
	r, s := b.Round, b.Seat
	switch {
	case s.Struck:
		return "🎉 **Solved!** A moderator struck your result in this round, so it does not count."
	case r.Origin == game.Practice:
		return "🎉 **Solved!** This was practice, so nothing is recorded."
	}
	text := "🎉 **Solved:** " + dotted(result(r.Puzzle, s.Best), helpWord(s.Best.Help), points(s.Points))
	if s.Best.Played != s.Played {
		text = "🎉 **Solved!** Your earlier win still stands: " + dotted(result(r.Puzzle, s.Best), points(s.Points))
	}
	var streak, next string
	if b.Streak > 0 {
		streak = "🔥 Streak: " + english.Count(b.Streak, "day")
	}
	switch {
	case r.Origin == game.Fresh && s.Counts == "":
		next = fmt.Sprintf("No points this time: only your first %d races of the day count.", game.RacesPerDay)
	case !r.Proven && s.Best.Moves < r.Par:
		next = "That is shorter than any line I know!"
	case s.Best.Moves > r.Par && r.Par > 0 && !r.Start.FixedLength():
		next = "Tap **Restart** to try for fewer. This result stays unless you beat it."
	}
	return lines(text, streak, next)
}

func boardButtons(b game.Board, held string) [][]chat.Button {
	var rows [][]chat.Button
	if !b.Position.Won() {
		rows = keyButtons(b, held)
	}
	atStart := len(b.Seat.Line) == 0
	controls := []chat.Button{
		disabledIf(atStart, boardButton(b, "Undo", doUndo)),
		disabledIf(atStart, boardButton(b, "Restart", doRestart)),
		disabledIf(b.Position.Won(), boardButton(b, "Hint", doHint)),
	}
	if len(b.Seat.Before) > 0 {
		controls = append(controls, boardButton(b, "Put moves back", doRestore))
	}
	rows = append(rows, controls)
	if b.Round.Origin == game.Daily && b.Position.Won() {
		rows = append(rows, dailyButtons(b))
	}
	return rows
}

// keyButtons colours every legal move alike, so that none looks better.
func keyButtons(b game.Board, held string) [][]chat.Button {
	var rows [][]chat.Button
	for i, keys := range render.Keys(b.Position, held) {
		buttons := make([]chat.Button, len(keys))
		for j, k := range keys {
			switch {
			case k.Move != "":
				buttons[j] = primary(boardButton(b, k.Label, doMove, string(k.Move)))
			case k.Hold != "":
				buttons[j] = primary(boardButton(b, k.Label, doHold, k.Hold))
			default:
				buttons[j] = disabledIf(true, button(k.Label, doNothing, strconv.Itoa(10*i+j)))
			}
		}
		rows = append(rows, buttons)
	}
	return rows
}
