package fakediscord

import (
	"strings"
	"time"

	"leapfrog/internal/chat"
)

// A Message is one of the bot's messages as it stood when it was read. Its Ping
// lists those whom it notified.
type Message struct {
	chat.Message
	ID       string
	Thinking bool // it is the placeholder of a deferred reply
	Edits    int

	components []component
}

// Button returns the first enabled button with the label.
func (m Message) Button(label string) (chat.Button, bool) {
	for _, row := range m.Rows {
		for _, b := range row {
			if b.Label == label && !b.Disabled {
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
				s.WriteString("(" + b.Label + ")")
			} else {
				s.WriteString("[" + b.Label + "]")
			}
		}
	}
	for _, f := range m.Files {
		s.WriteString("\n<" + f.Name + ">")
	}
	return s.String()
}

// A message is stored with slices that are replaced, never changed, so that views can share them.
type message struct {
	id         string
	author     *User
	channel    *Channel
	only       *User   // who alone sees it, if it is ephemeral
	source     *record // the interaction that made it, if any
	created    time.Time
	nonce      string
	ping       chat.Ping
	thinking   bool
	edits      int
	content    string
	embeds     []embed
	components []component
	files      []file
}

type file struct {
	id string
	chat.File
}

func (m *message) view() Message {
	v := Message{ID: m.id, Thinking: m.thinking, Edits: m.edits, components: m.components}
	v.Text, v.Private, v.Ping = m.content, m.only != nil, m.ping
	for _, row := range m.components {
		buttons := make([]chat.Button, len(row.Components))
		for i, c := range row.Components {
			buttons[i] = chat.Button{Label: c.Label, ID: c.CustomID, Disabled: c.Disabled}
			for _, style := range []chat.Style{chat.Primary, chat.Danger} {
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
