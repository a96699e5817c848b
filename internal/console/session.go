package console

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"leapfrog/internal/chat"
)

const keysText = `/grid start 5 mode:together   options go by place, or by name
Undo                          press a button on the latest message that has it
#3 Play                       press a button on message 3
#3                            show message 3 as it is now, such as a card's standings
c2                            short for /move c2
/move ?                       list what autocomplete offers
/as ann                       be another player; "/as ann mod" for a moderator
/in games                     go to another channel; "/in dm" for a DM
/quit
`

const (
	server   = "local"
	owner    = "you"
	dm       = "dm"
	idEpoch  = 1420070400000 // ids are shaped like Discord's, so they differ from run to run
	idShift  = 22
	nameRule = "A name is up to 20 letters and digits, a to z."
)

var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,19}$`)

// A Session is one terminal's view of a pretend server. It is a [chat.Poster].
type Session struct {
	handler chat.Handler
	options Options
	live    bool // a person is typing, so prompt and do not echo

	user, channel string
	moderator     bool

	mu       sync.Mutex // guards the rest, which the bot's worker uses too
	out      io.Writer
	messages []*message
	lastID   int64
	waiting  string // the prompt, while it is showing
}

// NewSession returns a session whose player owns the server.
func NewSession(h chat.Handler, out io.Writer, o Options) *Session {
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Session{handler: h, options: o, out: out, user: owner, channel: "general", moderator: true}
}

// Request returns a request from the current player, in the current channel.
func (s *Session) Request(kind chat.Kind) chat.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	req := chat.Request{
		Kind: kind, ID: s.newID(), Time: s.options.Now(), Server: server, Channel: s.channel, User: s.user,
		Moderator: s.moderator, Manager: s.moderator, CanAttach: true,
	}
	if s.channel == dm {
		req.Server, req.Channel, req.Moderator, req.Manager = "", dm+"-"+s.user, false, false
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
	words := strings.Fields(line)
	if len(words) == 0 {
		return true
	}
	if !s.live {
		s.print(s.promptText() + strings.Join(words, " ") + "\n")
	}
	switch strings.ToLower(words[0]) {
	case "/quit", "/exit", "quit", "exit":
		return false
	case "/keys":
		s.print(keysText)
	case "/as":
		if name, ok := s.readName(words, "@"); ok {
			s.user, s.moderator = name, name == owner || len(words) > 2 && strings.EqualFold(words[2], "mod")
		}
	case "/in":
		if name, ok := s.readName(words, "#"); ok {
			s.channel = name
		}
	default:
		if err := s.send(ctx, words); err != nil {
			s.print(err.Error() + "\n")
		}
	}
	return true
}

func (s *Session) readName(words []string, sigil string) (string, bool) {
	if len(words) > 1 {
		if name := strings.ToLower(strings.TrimPrefix(words[1], sigil)); plainName.MatchString(name) {
			return name, true
		}
	}
	s.print(nameRule + "\n")
	return "", false
}

func (s *Session) send(ctx context.Context, words []string) error {
	req := s.Request(chat.Slash)
	pressed, err := s.read(&req, words)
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
func (s *Session) read(req *chat.Request, words []string) (*message, error) {
	if strings.HasPrefix(words[0], "/") {
		return nil, parseCommand(req, s.handler.Commands(), words)
	}
	m, control, err := s.findButton(*req, words)
	switch {
	case err != nil || m != nil && control == "":
		return nil, err
	case m == nil:
		return nil, parseCommand(req, s.handler.Commands(), append([]string{"/move"}, words...))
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
