package view

import (
	"regexp"
	"slices"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/names"
)

// A client draws a silenced mention of someone whom it has not met as
// "@unknown-user". So messages are written with mentions, and the names of all
// of them are then looked up at once and put in their place.

var mentionPattern = regexp.MustCompile(`<@([^&>\s\x{200b}]+)>`)

// Mentioned lists the users that messages name.
func Mentioned(messages []chat.Message) []string {
	var users []string
	for _, m := range messages {
		if !strings.Contains(m.Text, "<@") {
			continue
		}
		for _, match := range mentionPattern.FindAllStringSubmatch(m.Text, -1) {
			if !slices.Contains(users, match[1]) {
				users = append(users, match[1])
			}
		}
	}
	return users
}

// WithNames puts names in place of mentions. A mention stays if it is meant to
// ping, if there is no name, or if the name would not fit in the message.
func WithNames(messages []chat.Message, known map[string]string) {
	for i, m := range messages {
		room := chat.MaxText - width(m.Text)
		messages[i].Text = mentionPattern.ReplaceAllStringFunc(m.Text, func(mention string) string {
			user := mention[len("<@") : len(mention)-len(">")]
			name := inert(known[user])
			extra := width(name) - width(mention)
			if name == "" || extra > room || slices.Contains(m.Ping.Users, user) {
				return mention
			}
			room -= extra
			return name
		})
	}
}

// inert makes a name that someone chose into text that cannot format, ping,
// link or disturb its line. It is empty if nothing would show.
func inert(name string) string {
	const (
		isolate = "\u2068"
		pop     = "\u2069"
	)
	// A client makes links of bare addresses such as discord.gg/x, and emoji of :names:.
	text := strings.NewReplacer(".", ".\u200b", ":", ":\u200b").Replace(escape(names.Clean(name)))
	if text == "" {
		return ""
	}
	// The isolate keeps right-to-left text to itself, and a leading # or - from starting the line.
	return isolate + text + pop
}
