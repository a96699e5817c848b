// Package view turns what happened into messages: in a language, in a board
// style, and within Discord's limits. Every word comes from the catalogue, and
// all markup is written here. It reads no store and decides no rule.
package view

import (
	"context"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
)

// A Maker makes views. It is safe for concurrent use.
type Maker struct {
	catalogue *words.Catalogue
	// Animate draws a line as a GIF. A test may swap it for something quicker.
	Animate func(context.Context, puzzle.Position, []puzzle.Move) ([]byte, error)
}

// NewMaker returns a maker whose views speak from a catalogue.
func NewMaker(catalogue *words.Catalogue) *Maker { return &Maker{catalogue, render.NewAnimator().GIF} }

// Languages lists the languages that its views speak.
func (m *Maker) Languages() []string { return m.catalogue.Languages() }

// An Audience is who a message is for, and where and when they read it.
type Audience struct {
	User         string // who asked, if anyone did
	Locale       string // for private messages
	PublicLocale string
	Style        render.Style // for private boards
	CommandIDs   map[string]string
	Pressed      bool // they asked by a button
	Alone        bool // in a DM with the bot
	Newcomer     bool // they have passed no lesson
	Now          time.Time
}

// A View writes messages for one audience.
type View struct {
	Audience
	maker    *Maker
	voice    *words.Voice
	keysOnly bool // Discord has refused the tiles
}

// For returns the view for an audience.
func (m *Maker) For(a Audience) *View {
	return &View{Audience: a, maker: m, voice: m.catalogue.Voice(a.Locale)}
}

// Voice returns the language that the view speaks.
func (v *View) Voice() *words.Voice { return v.voice }

// public returns the view for a message that everyone sees.
func (v *View) public() *View {
	if v.Alone {
		return v
	}
	a := v.Audience
	a.Locale, a.Style = a.PublicLocale, render.ASCII
	return v.maker.For(a)
}

// seenBy returns the view for a message that may be either.
func (v *View) seenBy(private bool) *View {
	if private {
		return v
	}
	return v.public()
}

// say returns an entry. A command that it names in backticks can be tapped.
func (v *View) say(id words.ID, args ...words.Arg) string {
	text := v.voice.Say(id, args...)
	if len(v.CommandIDs) == 0 {
		return text
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "`/")
		name, rest, closed := strings.Cut(after, "`")
		if !found || !closed {
			return b.String() + text
		}
		b.WriteString(before + v.command(name))
		text = rest
	}
}

func (v *View) command(name string) string {
	top, sub, _ := strings.Cut(name, " ")
	id := v.CommandIDs[top]
	isSubcommand := sub == "start" || sub == "play" || top == "event" && !strings.Contains(sub, " ")
	if id == "" || sub != "" && !isSubcommand {
		return "`/" + name + "`"
	}
	return "</" + name + ":" + id + ">"
}

// plain says a phrase of the library's, which may quote a player's typing.
func (v *View) plain(p words.Phrase) string { return escape(v.voice.Phrase(p)) }

// button takes an id from [control.ID], whose verb package commands declares.
func (v *View) button(control string, label words.ID, args ...words.Arg) chat.Button {
	b := chat.Button{Label: v.voice.Say(label, args...), ID: control}
	if english := v.maker.catalogue.English(); english != v.voice {
		b.English = english.Say(label, args...)
	}
	return b
}

func (v *View) cancel() chat.Button { return v.button(control.ID("cancel"), "button.cancel") }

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

// Discord's limits on buttons.
const (
	maxRows = 5
	perRow  = 5
)

// rows lays buttons out in order, and starts a new row for each group.
func rows(groups ...[]chat.Button) [][]chat.Button {
	var all [][]chat.Button
	for _, group := range groups {
		all = slices.AppendSeq(all, slices.Chunk(group, perRow))
	}
	return distinct(all[:min(maxRows, len(all))])
}

// distinct gives each button an id of its own, as Discord requires.
func distinct(all [][]chat.Button) [][]chat.Button {
	taken := map[string]bool{}
	for _, row := range all {
		for i := range row {
			for row[i].ID != "" && taken[row[i].ID] {
				row[i].ID = control.Twin(row[i].ID)
			}
			taken[row[i].ID] = true
		}
	}
	return all
}

func row(buttons ...chat.Button) [][]chat.Button { return rows(buttons) }

func private(text string, buttons ...chat.Button) chat.Message {
	return chat.Message{Text: text, Rows: rows(buttons), Private: true}
}

// Cancelled answers a no.
func (v *View) Cancelled() chat.Message { return private(v.say("common.cancelled")) }

// A Description is a command's, an option's or a choice's text in every language.
type Description struct {
	English    string
	Translated map[string]string
}

// Describe says an entry in every language.
func (m *Maker) Describe(id words.ID) Description {
	english := m.catalogue.English()
	d := Description{English: english.Say(id)}
	for _, language := range m.Languages() {
		if voice := m.catalogue.Voice(language); voice != english {
			if d.Translated == nil {
				d.Translated = map[string]string{}
			}
			d.Translated[language] = voice.Say(id)
		}
	}
	return d
}
