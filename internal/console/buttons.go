package console

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
)

// findButton returns the message and the id of the button that words name. It
// returns no message if they name none, and no id if they only ask to see one.
func (s *Session) findButton(ctx context.Context, req chat.Request, typed []string) (*message, string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	label := strings.Join(typed, " ")
	if digits, ok := strings.CutPrefix(typed[0], "#"); ok {
		n, _ := strconv.Atoi(digits)
		if n < 1 || n > len(s.messages) || !s.messages[n-1].visible(req) {
			return nil, "", words.Fail("terminal.noMessage", quoted(typed[0]))
		}
		m := s.messages[n-1]
		label = strings.Join(typed[1:], " ")
		if label == "" {
			s.show(m, "")
			return m, "", nil
		}
		b, ok := s.buttonOrMore(ctx, req, m, label)
		if !ok || b.Disabled {
			return nil, "", words.Fail("terminal.noButton", words.Int("Number", n), quoted(label))
		}
		return m, b.ID, nil
	}
	latest := true
	for _, m := range slices.Backward(s.messages) {
		if !m.visible(req) || len(m.Rows) == 0 {
			continue
		}
		// An older board's moves are out of date, and typing the move does better.
		b, ok := button(m.Message, label)
		if latest {
			b, ok = s.buttonOrMore(ctx, req, m, label)
		}
		named := ok && unicode.IsUpper([]rune(cmp.Or(b.English, b.Label))[0])
		switch {
		case named && b.Disabled:
			return nil, "", words.Fail("terminal.greyedOut", words.Text("Label", b.Label))
		case named, ok && latest && !b.Disabled:
			return m, b.ID, nil
		}
		latest = false
	}
	return nil, "", nil
}

// buttonOrMore also looks under a board's More, which a terminal has no need to
// hide. It needs the lock, and lets go of it meanwhile.
func (s *Session) buttonOrMore(ctx context.Context, req chat.Request, m *message, label string) (chat.Button, bool) {
	b, found := button(m.Message, label)
	more, hasMore := button(m.Message, "More")
	if found || !hasMore || strings.ContainsFunc(label, unicode.IsDigit) {
		return b, found
	}
	req.Kind, req.Control, req.Message, req.MessagePrivate = chat.Press, more.ID, m.id, m.Private
	s.mu.Unlock()
	defer s.mu.Lock()
	return button(s.handler.Handle(ctx, req).Messages[0], label)
}

// button finds a button by its whole label, as shown or in English, by its first
// word, or by the move that it plays.
func button(m chat.Message, label string) (chat.Button, bool) {
	buttons := slices.Concat(slices.Concat(m.Board, m.Rows)...)
	firstWord := func(label string) string { return strings.SplitN(label, " ", 2)[0] }
	for _, part := range []func(string) string{strings.TrimSpace, firstWord} {
		for _, b := range buttons {
			isMove := control.Verb(b.ID) == "move" && b.Label == "" && path.Base(b.ID) == label
			if isMove || strings.EqualFold(part(b.Label), label) || strings.EqualFold(part(b.English), label) {
				return b, true
			}
		}
	}
	return chat.Button{}, false
}
