package commands

import (
	"strconv"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
)

// A button's id is "1/verb/arguments…", where 1 is the version of this format.
// Buttons outlive releases, so a verb and its arguments never change meaning.
const controlFormat = "1"

type verb string

// The verbs, with their arguments. BOARD stands for round/owner/revision.
const (
	doMove    verb = "move"    // BOARD/move
	doHold    verb = "hold"    // BOARD/the first tap of two
	doUndo    verb = "undo"    // BOARD
	doRewind  verb = "rewind"  // BOARD/how many moves
	doRestart verb = "restart" // BOARD
	doRestore verb = "restore" // BOARD
	doHint    verb = "hint"    // BOARD

	doConfirmHint verb = "hint-yes" // round
	doAskMine     verb = "mine"     // round/method
	doConfirmMine verb = "mine-yes" // round/method
	doReveal      verb = "reveal"   // round/method
	doAnswer      verb = "answer"   // round
	doWatch       verb = "watch"    // answer
	doStep        verb = "step"     // answer/moves shown/which button, to keep ids apart
	doPractise    verb = "practise" // answer/moves kept

	doPlay    verb = "play"    // round
	doRules   verb = "rules"   // round
	doSkip    verb = "skip"    // round
	doResults verb = "results" // round/rows to pass over
	doFresh   verb = "fresh"   // kind/level
	doNew     verb = "new"     // round to end/mode's initial and minutes/code, or kind.level
	doDaily   verb = "daily"
	doShare   verb = "share" // round

	doTop     verb = "top"     // period
	doStrikes verb = "strikes" // user/rows to pass over
	doStrike  verb = "strike"  // user/table/round
	doWords   verb = "words"   // on or off
	doExport  verb = "export"
	doAskGone verb = "erase"
	doErase   verb = "erase-yes"
	doCancel  verb = "cancel"

	doNothing verb = "off" // a number; on disabled buttons
)

type control struct {
	verb verb
	args []string
}

// parseControl returns the zero control for an id of another format. Arguments
// become parts of store keys, so each must be plain.
func parseControl(id string) control {
	parts := strings.Split(id, "/")
	odd := func(r rune) bool { return r <= ' ' || r > 'z' }
	if len(parts) < 2 || parts[0] != controlFormat || len(id) > 100 || strings.ContainsFunc(id, odd) || strings.Contains(id+"/", "//") {
		return control{}
	}
	return control{verb(parts[1]), parts[2:]}
}

// number returns an argument that counts something.
func (c control) number(i int) (int, error) {
	n, err := strconv.ParseUint(c.args[i], 10, 30)
	if err != nil {
		return 0, errUnknown
	}
	return int(n), nil
}

func button(label string, v verb, args ...string) chat.Button {
	return chat.Button{Label: label, ID: strings.Join(append([]string{controlFormat, string(v)}, args...), "/")}
}

// boardButton returns a button that works only on the board as it is now.
func boardButton(b game.Board, label string, v verb, args ...string) chat.Button {
	return button(label, v, append([]string{b.Round.ID, b.Seat.Player, strconv.Itoa(b.Seat.Revision)}, args...)...)
}

// target returns the board that a pressed [boardButton] was drawn for.
func (req request) target() (game.Target, error) {
	revision, err := req.control.number(2)
	if owner := req.control.args[1]; err == nil && owner != req.User && owner != game.Everyone {
		err = refusal("That is someone else's board. " + req.command("board") + " shows yours.")
	}
	return game.Target{Round: req.control.args[0], Pinned: true, Revision: revision}, err
}

func primary(b chat.Button) chat.Button {
	b.Style = chat.Primary
	return b
}

func danger(b chat.Button) chat.Button {
	b.Style = chat.Danger
	return b
}

func disabledIf(off bool, b chat.Button) chat.Button {
	b.Disabled = off
	return b
}

func row(buttons ...chat.Button) [][]chat.Button { return [][]chat.Button{buttons} }
