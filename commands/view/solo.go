package view

import (
	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/words"
)

func (v *View) soloTerms(b app.Board) string {
	return lines(v.history(b.Round), small(v.say("board.solo")), v.shareCode(b.Round))
}

func (v *View) soloWon(b app.Board) string { return lines(v.privateWon(b), v.shareCode(b.Round)) }

// AskToReplaceSolo asks before a new solo board ends an unfinished one.
func (v *View) AskToReplaceSolo(old game.Round, code string) chat.Message {
	confirm, goOn := danger(v.button(control.ID("solo-yes", code), "button.confirm")), v.button(control.ID("play", old.ID), "button.playOn")
	return private(v.say("start.askSolo", words.Text("Puzzle", v.Title(old.Start.Position))), confirm, primary(goOn))
}
