package fakediscord

import (
	"cmp"
	"strings"
	"time"

	"leapfrog/internal/chat"
)

// A Message is one of the bot's messages as it stood when it was read. Discord
// knows no boards, so Rows holds every button. Ping lists those whom it mentions.
type Message struct {
	chat.Message
	ID       string
	V2       bool // it uses Components V2
	Thinking bool // it is the placeholder of a deferred reply
	Edits    int

	contents contents
}

// Button returns the first enabled button that goes by a name: its label, or
// with none its emoji, or a slash and the end of its id, such as "/c2-c3".
func (m Message) Button(name string) (chat.Button, bool) {
	for _, row := range m.Rows {
		for _, b := range row {
			if !b.Disabled && (cmp.Or(b.Label, b.Emoji) == name || strings.HasPrefix(name, "/") && strings.HasSuffix(b.ID, name)) {
				return b, true
			}
		}
	}
	return chat.Button{}, false
}

// String draws the message for a test's log: [enabled] and (disabled) buttons, and <files>.
func (m Message) String() string {
	var s strings.Builder
	if m.Private {
		s.WriteString("(private) ")
	}
	if m.Thinking {
		s.WriteString("(thinking)")
	}
	s.WriteString(m.Text)
	for _, row := range m.Rows {
		s.WriteString("\n")
		for _, b := range row {
			if b.Disabled {
				s.WriteString("(" + b.Emoji + b.Label + ")")
			} else {
				s.WriteString("[" + b.Emoji + b.Label + "]")
			}
		}
	}
	for _, f := range m.Files {
		s.WriteString("\n<" + f.Name + ">")
	}
	return s.String()
}

type message struct {
	id       string
	author   *User
	channel  *Channel
	only     *User   // who alone sees it, if it is ephemeral
	source   *record // the interaction that made it, if any
	created  time.Time
	nonce    string
	thinking bool
	edits    int
	contents
}

// contents is what an edit changes. Its slices are replaced, never changed, so that views can share them.
type contents struct {
	v2         bool
	content    string
	embeds     []embed
	components []component
	files      []file
	ping       chat.Ping
}

type file struct {
	id string
	chat.File
}

// text returns what a player reads, in either form of message.
func (c *contents) text() string {
	var texts []string
	for _, part := range c.components {
		if part.Type == typeText {
			texts = append(texts, strings.TrimSpace(part.Content))
		}
	}
	return c.content + strings.Join(texts, "\n")
}

func (m *message) view() Message {
	v := Message{ID: m.id, V2: m.v2, Thinking: m.thinking, Edits: m.edits, contents: m.contents}
	v.Text, v.Private, v.Ping = m.text(), m.only != nil, m.ping
	for _, row := range m.components {
		if row.Type != typeRow {
			continue
		}
		buttons := make([]chat.Button, len(row.Components))
		for i, c := range row.Components {
			buttons[i] = chat.Button{Label: c.Label, Emoji: value(c.Emoji).Name, ID: c.CustomID, URL: c.URL, Disabled: c.Disabled}
			for _, style := range []chat.Style{chat.Primary, chat.Danger, chat.Success} {
				if c.Style == buttonStyle(style) {
					buttons[i].Style = style
				}
			}
		}
		v.Rows = append(v.Rows, buttons)
	}
	for _, f := range m.files {
		v.Files = append(v.Files, f.File)
	}
	return v
}
