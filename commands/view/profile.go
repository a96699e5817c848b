package view

import (
	"cmp"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
	"leapfrog/render"
)

// Styles lists the ways to draw a board.
func Styles() []render.Style {
	return []render.Style{render.ASCII, render.Emoji, render.Picture, render.Spoken}
}

// StyleName returns the entry that names a style.
func StyleName(s render.Style) words.ID {
	return map[render.Style]words.ID{render.ASCII: "choice.ascii", render.Emoji: "choice.emoji", render.Picture: "choice.picture", render.Spoken: "choice.words"}[s]
}

// LanguageName returns what a language calls itself.
func (m *Maker) LanguageName(language string) string {
	return m.catalogue.Voice(language).Say("common.language")
}

// profileButton lets someone who plays by buttons alone reach their data.
func (v *View) profileButton() chat.Button { return v.button(control.ID("profile"), "button.profile") }

func (v *View) styleButtons(choose func(style string) string) []chat.Button {
	labels := map[render.Style]words.ID{render.ASCII: "button.ascii", render.Emoji: "button.emoji", render.Picture: "button.picture", render.Spoken: "button.words"}
	var buttons []chat.Button
	for _, s := range Styles() {
		b := v.button(choose(string(s)), labels[s])
		if s == cmp.Or(v.Style, render.ASCII) {
			b = primary(b)
		}
		buttons = append(buttons, b)
	}
	return buttons
}

// Profile shows a player's own choices. language is the one that they chose, if any.
func (v *View) Profile(language string) chat.Message {
	style := v.say("profile.style", words.Text("Style", v.say(cmp.Or(StyleName(v.Style), StyleName(render.ASCII)))))
	speaks := v.say("profile.discordLanguage")
	if language != "" {
		speaks = v.say("profile.language", words.Text("Language", v.maker.LanguageName(language)))
	}
	m := private(lines(bold(v.say("profile.heading")), style, speaks, v.say("profile.kept")))
	m.Rows = rows(
		v.styleButtons(func(style string) string { return control.ID("style", style) }),
		[]chat.Button{v.button(control.ID("export"), "button.export"), danger(v.button(control.ID("erase"), "button.erase"))},
	)
	return m
}

// AskErase asks before erasing.
func (v *View) AskErase() chat.Message {
	text := lines(bold(v.say("profile.askErase")), v.say("profile.erases"), v.say("profile.remains"))
	return private(text, danger(v.button(control.ID("erase-yes"), "button.confirm")), v.cancel())
}

// Erased confirms it.
func (v *View) Erased() chat.Message {
	return private(lines(v.say("profile.erased"), small(v.say("profile.remains"))))
}
