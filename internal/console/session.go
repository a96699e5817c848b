package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

const (
	server    = "local"
	owner     = "you"
	dm        = "dm"
	idEpoch   = 1420070400000 // ids are shaped like Discord's, so they differ from run to run
	idShift   = 22
	botName   = "leapfrog"
	tokenLife = 15 * time.Minute
)

var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,19}$`)

// A Session is one terminal's view of a pretend server. It is a [chat.Poster].
type Session struct {
	handler chat.Handler
	options Options
	voice   *words.Voice
	live    bool // a person is typing, so prompt and do not echo

	user, channel string
	moderator     bool

	mu       sync.Mutex // guards the rest, which the bot's worker uses too
	out      io.Writer
	messages []*message
	tokens   map[string]*token
	lastID   int64
	waiting  string // the prompt, while it is showing
}

// NewSession returns a session whose player owns the server.
func NewSession(h chat.Handler, out io.Writer, o Options) *Session {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Words == nil {
		o.Words = words.BuiltIn()
	}
	return &Session{handler: h, options: o, voice: o.Words.Voice(o.Locale), tokens: map[string]*token{}, out: out, user: owner, channel: "general", moderator: true}
}

// Request returns a request from the current player, in the current channel.
func (s *Session) Request(kind chat.Kind) chat.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	req := chat.Request{
		Kind: kind, ID: s.newID(), Time: s.options.Now(), Server: server, Channel: s.channel, User: s.user,
		Moderator: s.moderator, Manager: s.moderator,
		Name: "@" + s.user, Locale: s.options.Locale, ServerLocale: s.options.Locale,
	}
	req.Token, req.Expires = req.ID, req.Time.Add(tokenLife)
	if s.channel == dm {
		req.Server, req.ServerLocale, req.Channel, req.Moderator, req.Manager = "", "", dm+"-"+s.user, false, false
	}
	return req
}

func (s *Session) newID() string {
	s.lastID = max(s.lastID+1, (s.options.Now().UnixMilli()-idEpoch)<<idShift)
	return strconv.FormatInt(s.lastID, 10)
}

// Do plays one line, and reports whether to go on.
func (s *Session) Do(ctx context.Context, line string) bool {
	s.mu.Lock()
	s.waiting = ""
	s.mu.Unlock()
	typed := strings.Fields(line)
	if len(typed) == 0 {
		return true
	}
	if !s.live {
		s.print(s.promptText() + strings.Join(typed, " ") + "\n")
	}
	switch strings.ToLower(typed[0]) {
	case "/quit", "/exit", "quit", "exit":
		return false
	case "/keys":
		s.print(s.voice.Say("terminal.keys") + "\n")
	case "/as":
		if name, ok := s.readName(typed, "@"); ok {
			s.user, s.moderator = name, name == owner || len(typed) > 2 && strings.EqualFold(typed[2], "mod")
		}
	case "/in":
		if name, ok := s.readName(typed, "#"); ok {
			s.channel = name
		}
	default:
		if e, ok := errors.AsType[*words.Error](s.send(ctx, typed)); ok {
			s.print(s.voice.Phrase(e.Phrase) + "\n")
		}
	}
	return true
}

func (s *Session) readName(typed []string, sigil string) (string, bool) {
	if len(typed) > 1 {
		if name := strings.ToLower(strings.TrimPrefix(typed[1], sigil)); plainName.MatchString(name) {
			return name, true
		}
	}
	s.print(s.voice.Say("terminal.nameRule") + "\n")
	return "", false
}

func (s *Session) send(ctx context.Context, typed []string) error {
	req := s.Request(chat.Slash)
	pressed, err := s.read(ctx, &req, typed)
	if err != nil || req.Command == "" && req.Control == "" {
		return err
	}
	reply := s.handler.Handle(ctx, req)
	if req.Kind == chat.Autocomplete {
		var b strings.Builder
		for _, c := range reply.Choices {
			fmt.Fprintf(&b, "  %s\n", c.Name)
		}
		s.print(b.String())
		return nil
	}
	if at, ok := s.deliver(req, reply, pressed); ok && reply.Sent != nil {
		reply.Sent(ctx, at)
	}
	return nil
}

// read fills in a request from what was typed, and returns the message that was pressed, if any.
func (s *Session) read(ctx context.Context, req *chat.Request, typed []string) (*message, error) {
	if strings.HasPrefix(typed[0], "/") {
		return nil, parseCommand(req, s.handler.Commands(), typed)
	}
	m, control, err := s.findButton(ctx, *req, typed)
	switch {
	case err != nil || m != nil && control == "":
		return nil, err
	case m == nil:
		return nil, parseCommand(req, s.handler.Commands(), append([]string{"/move"}, typed...))
	}
	req.Kind, req.Control, req.Message, req.MessagePrivate = chat.Press, control, m.id, m.Private
	return m, nil
}

func (s *Session) promptText() string { return s.user + "> " }

func (s *Session) prompt() {
	if s.live {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.waiting = s.promptText()
		s.write(s.waiting)
	}
}

func (s *Session) print(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(text)
}

// write needs the lock. A closed terminal ends the input too, so errors can wait.
func (s *Session) write(text string) { _, _ = io.WriteString(s.out, text) }
