package commands

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"leapfrog/internal/chat"
	"leapfrog/internal/coach"
	"leapfrog/internal/english"
	"leapfrog/internal/game"
	"leapfrog/solver"
)

const errMovedOn = refusal("The board changed while I was thinking, so I have told you nothing and marked nothing. Please ask again.")

func (h *Handlers) hint(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{})
	if err != nil {
		return chat.Reply{}, err
	}
	return h.offerHint(ctx, req, b)
}

func (h *Handlers) tapHint(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.look(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	if b.Stale {
		return replace(req.boardMessages(b, "")...), nil
	}
	return h.offerHint(ctx, req, b)
}

func (h *Handlers) confirmHint(ctx context.Context, req request) (chat.Reply, error) {
	b, err := h.game.Look(ctx, req.caller, game.Target{Round: req.control.args[0]})
	if err != nil {
		return chat.Reply{}, err
	}
	m, err := h.giveHint(ctx, req, b)
	return replace(m), err
}

func (h *Handlers) offerHint(ctx context.Context, req request, b game.Board) (chat.Reply, error) {
	if b.Round.Ranked() && b.Seat.Help == game.Unassisted && !b.Position.Won() {
		return private(askForHelp(b, "A hint makes your later wins in this round **assisted**: they rank behind wins without help",
			button("Confirm", doConfirmHint, b.Round.ID))), nil
	}
	m, err := h.giveHint(ctx, req, b)
	return say(m), err
}

func askForHelp(b game.Board, price string, confirm chat.Button) chat.Message {
	if b.Round.Scores() {
		price += ", and earn no points"
	}
	if price += "."; b.Seat.Finished() {
		price += " The win that you already have stays as it is."
	}
	return chat.Message{Text: lines(bold(name(b.Round)), price), Rows: row(primary(confirm), button("Cancel", doCancel)), Private: true}
}

func (h *Handlers) advise(ctx context.Context, b game.Board) (coach.Advice, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	return coach.Advise(ctx, h.solver, coach.Game{Start: b.Round.Start.Position, Line: b.Seat.Line},
		coach.Win{Line: b.Seat.Promise}, coach.Win{Line: b.Round.Answer, Proven: b.Round.Proven}, coach.Win{Line: b.Seat.BestLine})
}

// charge records help before it is given, provided that the board it was
// worked out for still stands.
func (h *Handlers) charge(ctx context.Context, req request, b game.Board, help game.Help, promise game.Line) (game.Board, error) {
	b, err := h.game.Act(ctx, req.caller, b.Target(), game.Assist(help, promise))
	if err == nil && b.Stale {
		err = errMovedOn
	}
	return b, err
}

// giveHint puts a hint under the player's own board, so that they can play on
// from the same message.
func (h *Handlers) giveHint(ctx context.Context, req request, b game.Board) (chat.Message, error) {
	if b.Position.Won() {
		return chat.Message{}, refusal(bold(name(b.Round)) + " is solved, so there is nothing to hint at. Tap **Restart** to play it again.")
	}
	if err := h.mayHelp(ctx, req, b); err != nil {
		return chat.Message{}, err
	}
	a, err := h.advise(ctx, b)
	if err != nil {
		return chat.Message{}, err
	}
	var promise game.Line
	if a.Status == solver.Solved {
		promise = slices.Concat(b.Seat.Line, game.Line(a.Moves))
	}
	if helped := a.Status != solver.Unknown || a.Safe > 0; helped {
		if b, err = h.charge(ctx, req, b, game.Assisted, promise); err != nil {
			return chat.Message{}, err
		}
	}
	text := "💡 " + hintText(b.Seat.Line, a)
	m := chat.Message{Text: lines(bold(name(b.Round)), text), Private: true}
	if b.Round.Mode == game.Race {
		m = req.boardMessage(b, text)
	}
	if back := len(b.Seat.Line) - a.Safe; back > 0 {
		if len(m.Rows) == 0 {
			m.Rows = row()
		}
		rewind := primary(boardButton(b, "Rewind", doRewind, strconv.Itoa(back)))
		m.Rows[len(m.Rows)-1] = append(m.Rows[len(m.Rows)-1], rewind)
	}
	return m, nil
}

func hintText(line game.Line, a coach.Advice) string {
	back := fmt.Sprintf("**Rewind** goes back to move %d, the last position that I know can be won.", a.Safe)
	if a.Safe == 0 {
		back = "**Rewind** goes back to the start."
	}
	switch {
	case a.Status == solver.Solved:
		takes := "takes " + english.Count(len(a.Moves), "move")
		if len(line) > 0 {
			takes = fmt.Sprintf("takes %s, %d in all", english.Count(len(a.Moves), "more move"), len(line)+len(a.Moves))
		}
		finish := "The best finish " + takes + "."
		if !a.Optimal {
			finish = "The best finish that I found " + takes + " (not proven shortest)."
		}
		return fmt.Sprintf("You can still win. %s\nNext move: ||%s||", finish, a.Moves[0])
	case a.Status == solver.Unknown && len(line) == 0:
		return "I could not tell in time whether this can be won. Make a few moves and ask again."
	case a.Status == solver.Unknown:
		return "I could not tell in time whether this can still be won. " + back
	case len(line) == 0:
		return "This cannot be won: " + a.Reason + "."
	case a.Exact:
		return fmt.Sprintf("This can no longer be won. It was lost at move %d, **%s**. **Rewind** goes back to just before it.", a.Safe+1, line[a.Safe])
	}
	return "This can no longer be won, but I could not tell in time which move lost it. " + back
}
