package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"leapfrog/internal/chat"
)

type message struct {
	chat.Message
	number  int // what the player calls it
	id      string
	channel string
	user    string // who may see it, if it is private
	nonce   string
}

func (m *message) visible(req chat.Request) bool {
	return m.channel == req.Channel && (!m.Private || m.user == req.User)
}

// deliver shows a reply, and returns where its first new public message went.
func (s *Session) deliver(req chat.Request, reply chat.Reply, pressed *message) (first chat.Address, public bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, m := range reply.Messages {
		if i == 0 && reply.Update && pressed != nil && pressed.Private == m.Private {
			pressed.Message = m
			s.show(pressed, "")
			continue
		}
		posted := s.add(req.Channel, req.User, m)
		s.show(posted, "")
		if !m.Private && !public {
			first, public = chat.Address{Channel: req.Channel, Message: posted.id}, true
		}
	}
	return first, public
}

func (s *Session) add(channel, user string, m chat.Message) *message {
	added := &message{Message: m, number: len(s.messages) + 1, id: s.newID(), channel: channel, user: user}
	s.messages = append(s.messages, added)
	return added
}

// Post implements [chat.Poster].
func (s *Session) Post(_ context.Context, channel, nonce string, m chat.Message) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.messages, func(old *message) bool { return old.nonce == nonce }); i >= 0 {
		return s.messages[i].id, nil
	}
	posted := s.add(channel, "", m)
	posted.nonce = nonce
	s.show(posted, "posted in #"+channel)
	return posted.id, nil
}

// FollowUp implements [chat.Poster]. The terminal gives out no tokens.
func (*Session) FollowUp(context.Context, chat.Address, chat.Message) (string, error) {
	return "", chat.ErrUnreachable
}

// Edit implements [chat.Poster]. A card changes with every move, so an edit is
// printed only if it opens a race; the rest wait until the player asks.
func (s *Session) Edit(_ context.Context, at chat.Address, m chat.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.messages, func(old *message) bool { return old.id == at.Message })
	if i < 0 {
		return chat.ErrGone // from an earlier run
	}
	old := s.messages[i]
	gainsBoard := strings.Contains(m.Text, fence) && !strings.Contains(old.Text, fence)
	if old.Message = m; gainsBoard {
		s.show(old, "edited")
	}
	return nil
}

// findButton returns the message and the id of the button that words name. It
// returns no message if they name none, and no id if they only ask to see one.
func (s *Session) findButton(req chat.Request, words []string) (*message, string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	label := strings.Join(words, " ")
	if digits, ok := strings.CutPrefix(words[0], "#"); ok {
		n, _ := strconv.Atoi(digits)
		if n < 1 || n > len(s.messages) || !s.messages[n-1].visible(req) {
			return nil, "", fmt.Errorf("you see no message %q here", words[0])
		}
		m := s.messages[n-1]
		if label = strings.Join(words[1:], " "); label == "" {
			s.show(m, "")
			return m, "", nil
		}
		b, ok := m.button(label)
		if !ok || b.Disabled {
			return nil, "", fmt.Errorf("message %d has no button %q to press", n, label)
		}
		return m, b.ID, nil
	}
	latest := true
	for _, m := range slices.Backward(s.messages) {
		if !m.visible(req) || len(m.Rows) == 0 {
			continue
		}
		// An older board's moves are out of date, and typing the move does better.
		b, ok := m.button(label)
		if named := ok && unicode.IsUpper([]rune(b.Label)[0]); named && b.Disabled {
			return nil, "", fmt.Errorf("%s is greyed out", b.Label)
		} else if named || ok && latest && !b.Disabled {
			return m, b.ID, nil
		}
		latest = false
	}
	return nil, "", nil
}

// button finds a button by its whole label, or else by its first word.
func (m *message) button(label string) (chat.Button, bool) {
	buttons := slices.Concat(m.Rows...)
	i := slices.IndexFunc(buttons, func(b chat.Button) bool { return strings.EqualFold(b.Label, label) })
	if i < 0 {
		i = slices.IndexFunc(buttons, func(b chat.Button) bool {
			first, _, _ := strings.Cut(b.Label, " ")
			return strings.EqualFold(first, label)
		})
	}
	if i < 0 {
		return chat.Button{}, false
	}
	return buttons[i], true
}
