package console

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

type message struct {
	chat.Message
	number  int // what the player calls it
	id      string
	channel string
	user    string // who may see it, if it is private
	nonce   string
}

// A token reaches the messages of one request.
type token struct {
	channel, user string
	original      string // the id of its direct answer
	expires       time.Time
}

func (m *message) visible(req chat.Request) bool {
	return m.channel == req.Channel && (!m.Private || m.user == req.User)
}

// deliver shows a reply, and returns where its first new public message went.
func (s *Session) deliver(req chat.Request, reply chat.Reply, pressed *message) (first chat.Address, public bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := &token{channel: req.Channel, user: req.User, expires: req.Expires}
	s.tokens[req.Token] = t
	maps.DeleteFunc(s.tokens, func(_ string, old *token) bool { return old.expires.Before(req.Time) })
	for i, m := range reply.Messages {
		if i == 0 && reply.Update && pressed != nil && pressed.Private == m.Private {
			pressed.Message, t.original = m, pressed.id
			s.show(pressed, "")
			continue
		}
		posted := s.add(req.Channel, req.User, m)
		t.original = cmp.Or(t.original, posted.id)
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
	s.show(posted, s.voice.Say("terminal.posted", words.Text("Channel", channel)))
	return posted.id, nil
}

// token needs the lock.
func (s *Session) token(at chat.Address) (*token, bool) {
	t, ok := s.tokens[at.Token]
	return t, ok && s.options.Now().Before(t.expires)
}

// FollowUp implements [chat.Poster].
func (s *Session) FollowUp(_ context.Context, by chat.Address, m chat.Message) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, live := s.token(by)
	if !live {
		return "", chat.ErrUnreachable
	}
	sent := s.add(t.channel, t.user, m)
	s.show(sent, s.voice.Say("terminal.posted", words.Text("Channel", t.channel)))
	return sent.id, nil
}

// Edit implements [chat.Poster]. A card changes with every move, so an edit is
// printed only if it opens a race; the rest wait until the player asks.
func (s *Session) Edit(_ context.Context, at chat.Address, m chat.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at.Message == chat.Original {
		t, live := s.token(at)
		if !live {
			return chat.ErrUnreachable
		}
		at.Message = t.original
	}
	i := slices.IndexFunc(s.messages, func(old *message) bool { return old.id == at.Message })
	if i < 0 {
		return chat.ErrGone // from an earlier run
	}
	old := s.messages[i]
	gainsBoard := strings.Contains(m.Text, fence) && !strings.Contains(old.Text, fence)
	old.Message = m
	if gainsBoard {
		s.show(old, s.voice.Say("terminal.edited"))
	}
	return nil
}
