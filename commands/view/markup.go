package view

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"leapfrog/internal/chat"
	"leapfrog/internal/names"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// mention names a user. [WithNames] later puts their name in its place.
func (v *View) mention(user string) string {
	if user == "" {
		return v.say("common.formerPlayer")
	}
	return "<@" + user + ">"
}

// mentions names a few users and counts the rest.
func (v *View) mentions(users []string) string {
	const most = 5
	var names []string
	for _, u := range users[:min(most, len(users))] {
		names = append(names, v.mention(u))
	}
	if len(users) > most {
		names = append(names, v.say("common.othersCount", words.Count(len(users)-most)))
	}
	return v.voice.And(names)
}

// when is an argument that reads as "in 5 minutes" or "5 minutes ago", and keeps itself up to date.
func when(t time.Time) words.Arg { return words.Text("When", relative(t)) }

func relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

func bold(s string) string { return "**" + s + "**" }

// small is a line of fine print.
func small(s string) string { return "-# " + s }

func block(text string) string { return "```\n" + text + "\n```" }

// escape keeps text that may hold a player's typing from acting as markup. A
// zero-width space breaks the forms that a backslash does not.
func escape(text string) string {
	var b strings.Builder
	text = strings.Map(names.Text, text)
	for i, r := range text {
		switch {
		case strings.ContainsRune("\\`*_~|<>[]", r):
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '@', r == ':' && strings.HasPrefix(text[i:], "://"):
			b.WriteRune(r)
			b.WriteRune('\u200b')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// sentence turns an error's clause into a sentence that is safe to show.
func (v *View) sentence(p words.Phrase) string {
	clause := v.voice.Phrase(p)
	first, size := utf8.DecodeRuneInString(clause)
	upper := unicode.ToUpper(first)
	if v.voice.Language() == "tr" {
		upper = unicode.TurkishCase.ToUpper(first)
	}
	return v.say("common.sentence", words.Text("Clause", escape(string(upper)+strings.TrimRight(clause[size:], ".。"))))
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

func lines(parts ...string) string { return joined("\n", parts...) }

func dotted(parts ...string) string { return joined(" · ", parts...) }

func width(text string) int { return len(utf16.Encode([]rune(text))) }

// moveList writes a line in as many pieces as it takes for each to fit a message.
func moveList(line []puzzle.Move) []string {
	const movesPerPiece = 300 // the longest move, "19-20", takes six characters
	var pieces []string
	for piece := range slices.Chunk(line, movesPerPiece) {
		pieces = append(pieces, "`"+puzzle.FormatLine(piece)+"`")
	}
	return pieces
}

// paginate packs paragraphs, each of which fits a message, into as few as it can.
func paginate(paragraphs []string, private bool) []chat.Message {
	var pages []chat.Message
	for _, p := range paragraphs {
		if p == "" {
			continue
		}
		last := len(pages) - 1
		if last >= 0 && width(pages[last].Text)+1+width(p) <= chat.MaxText {
			pages[last].Text = lines(pages[last].Text, p)
		} else {
			pages = append(pages, chat.Message{Text: p, Private: private})
		}
	}
	return pages
}
