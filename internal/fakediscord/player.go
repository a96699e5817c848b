package fakediscord

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
)

// A Player is a user in one channel, who can do only what Discord's client allows.
//
// Type, Press, Suggest and Await wait for the bot and fail the test if it does
// not answer. Slash and Click return at once and fail nothing, for load and chaos.
type Player struct {
	*User
	Channel *Channel

	permissions Permission
}

// Without returns the player with some permissions taken away.
func (p *Player) Without(lost Permission) *Player {
	return &Player{User: p.User, Channel: p.Channel, permissions: p.permissions &^ lost}
}

// Sees returns the channel's messages that the player can see, oldest first.
func (p *Player) Sees() []Message { return p.Channel.seenBy(p.User) }

// Await returns the newest message in sight that contains text, once there is one.
func (p *Player) Await(text string) Message {
	p.d.t.Helper()
	return p.await(fmt.Sprintf("the text %q", text), func(m Message) bool { return strings.Contains(m.Text, text) })
}

// AwaitButton returns the newest message in sight with an enabled button of that label, once there is one.
func (p *Player) AwaitButton(label string) Message {
	p.d.t.Helper()
	return p.await(fmt.Sprintf("a button %q", label), func(m Message) bool {
		_, ok := m.Button(label)
		return ok
	})
}

func (p *Player) await(what string, match func(Message) bool) (found Message) {
	p.d.t.Helper()
	if !poll(func() bool {
		for _, found = range slices.Backward(p.Sees()) {
			if match(found) {
				return true
			}
		}
		return false
	}) {
		var screen strings.Builder
		for _, m := range p.Sees() {
			fmt.Fprintf(&screen, "\n---\n%v", m)
		}
		p.d.t.Fatalf("fake Discord: %s never saw %s, only:%s", p.Name, what, &screen)
	}
	return found
}

// Type runs a command and returns the first message that the bot shows for it.
func (p *Player) Type(line string) Message {
	p.d.t.Helper()
	return p.must(p.Slash(line))
}

// Press clicks the button that AwaitButton finds, and returns the first
// message that the bot shows or changes for it.
func (p *Player) Press(label string) Message {
	p.d.t.Helper()
	return p.must(p.Click(p.AwaitButton(label), label))
}

// Suggest returns the choices offered while the last option in line is being typed.
func (p *Player) Suggest(line string) []chat.Choice {
	p.d.t.Helper()
	i := p.command(line, typeAutocomplete)
	p.must(i)
	return i.choices
}

func (p *Player) must(i *Interaction) Message {
	p.d.t.Helper()
	m, err := i.Reply()
	if err != nil {
		p.d.t.Fatalf("fake Discord: %v", err)
	}
	return m
}

// Slash runs a command such as "/grid start 5 rules:classic". As in Discord's
// client, bare values fill the required options in order, or a lone optional
// one, and the last takes all the words that remain.
func (p *Player) Slash(line string) *Interaction { return p.command(line, typeCommand) }

func (p *Player) command(line string, kind int) *Interaction {
	what := p.Name + "'s " + line
	p.d.mu.Lock()
	data, focused, err := p.parse(line, kind == typeAutocomplete)
	p.d.mu.Unlock()
	if err != nil {
		return &Interaction{err: fmt.Errorf("%s cannot be sent: %w", what, err)}
	}
	return p.send(&record{kind: kind, what: what, focused: focused}, data, Message{})
}

// Click presses the button on m that [Message.Button] finds. If m has since been edited,
// this is a click from a client that has yet to see that, like the second of a double tap.
func (p *Player) Click(m Message, label string) *Interaction {
	what := fmt.Sprintf("%s's click on %q", p.Name, label)
	b, ok := m.Button(label)
	if !ok || b.URL != "" {
		return &Interaction{err: fmt.Errorf("%s cannot be sent: no such button is enabled on:\n%v", what, m)}
	}
	return p.send(&record{kind: typeComponent, what: what}, interactionData{CustomID: b.ID, ComponentType: typeButton}, m)
}

type interactionData struct {
	ID            string     `json:"id,omitempty"`
	Name          string     `json:"name,omitempty"`
	Type          int        `json:"type,omitempty"`
	Options       []argument `json:"options,omitempty"`
	Resolved      *resolved  `json:"resolved,omitempty"`
	CustomID      string     `json:"custom_id,omitempty"`
	ComponentType int        `json:"component_type,omitempty"`
}

type argument struct {
	Name    string     `json:"name"`
	Type    int        `json:"type"`
	Value   *scalar    `json:"value,omitempty"`
	Options []argument `json:"options,omitempty"`
	Focused bool       `json:"focused,omitempty"`
}

// parse reads a typed command. While typing, it also returns the focused option's type.
func (p *Player) parse(line string, typing bool) (data interactionData, focused int, err error) {
	words := strings.Split(strings.TrimPrefix(line, "/"), " ")
	cmds, server := p.commands(), p.Channel.server
	at := slices.IndexFunc(cmds, func(c command) bool { return c.Name == words[0] })
	if at < 0 {
		return data, 0, errors.New("no such command is registered here")
	}
	c := cmds[at]
	if c.Permissions != nil && server != nil && !server.overridden {
		need, _ := strconv.ParseUint(*c.Permissions, 10, 64)
		if need == 0 {
			need = uint64(Administrator)
		}
		if !p.held().has(Permission(need)) {
			return data, 0, errors.New("the command is hidden from this member")
		}
	}
	data = interactionData{ID: c.ID, Name: c.Name, Type: 1}
	options, args := c.Options, &data.Options
	for words = words[1:]; len(options) > 0 && options[0].Type <= optGroup; words = words[1:] {
		at := slices.IndexFunc(options, func(o option) bool { return len(words) > 0 && o.Name == words[0] })
		if at < 0 {
			return data, 0, errors.New("it needs one of its subcommands")
		}
		*args = []argument{{Name: options[at].Name, Type: options[at].Type}}
		options, args = options[at].Options, &(*args)[0].Options
	}

	given, err := assign(options, words)
	if err != nil {
		return data, 0, err
	}
	for i, g := range given {
		arg := argument{Name: g.Name, Type: g.Type, Value: &scalar{text: g.text}}
		if arg.Focused = typing && i == len(given)-1; !arg.Focused {
			if *arg.Value, err = g.read(strings.TrimSpace(g.text)); err != nil {
				return data, 0, fmt.Errorf("%s: %w", g.Name, err)
			}
			p.resolve(&data, g.Type, arg.Value.text)
		} else if g.Autocomplete {
			focused = g.Type
		}
		*args = append(*args, arg)
	}
	if typing && focused == 0 {
		return data, 0, errors.New("it does not end in an option with autocomplete")
	}
	for _, o := range options {
		if o.Required && !typing && !slices.ContainsFunc(given, func(g typed) bool { return g.Name == o.Name }) {
			return data, 0, fmt.Errorf("%s is required", o.Name)
		}
	}
	return data, focused, nil
}

// A typed is an option and the text given for it.
type typed struct {
	option
	text string
}

func assign(options []option, words []string) (given []typed, err error) {
	bare := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !o.Required && len(options) > 1 })
	for _, word := range words {
		name, text, named := strings.Cut(word, ":")
		at := slices.IndexFunc(options, func(o option) bool { return o.Name == name })
		switch {
		case named && at >= 0:
			given, bare = append(given, typed{options[at], text}), nil
		case len(bare) > 0:
			given, bare = append(given, typed{bare[0], word}), bare[1:]
		case len(given) > 0:
			given[len(given)-1].text += " " + word
		case word != "":
			return nil, fmt.Errorf("the client would drop %q; write it as name:value", word)
		}
	}
	return given, nil
}

// read checks a value as the client does before it sends anything.
func (o option) read(text string) (scalar, error) {
	if len(o.Choices) > 0 {
		for _, c := range o.Choices {
			if text == c.Value.text || text == c.Name {
				return c.Value, nil
			}
		}
		return scalar{}, fmt.Errorf("%q is not one of the choices", text)
	}
	ok := text != ""
	switch o.Type {
	case optString:
		ok = ok && len([]rune(text)) <= cmp.Or(value(o.MaxLength), 6000)
	case optInteger:
		n, err := strconv.ParseInt(text, 10, 54)
		ok = err == nil && (o.Min == nil || float64(n) >= *o.Min) && (o.Max == nil || float64(n) <= *o.Max)
		if ok {
			return scalar{strconv.FormatInt(n, 10), true}, nil
		}
	case optBoolean:
		if text = strings.ToLower(text); text == "true" || text == "false" {
			return scalar{text, true}, nil
		}
		ok = false
	default: // an id, or a mention
		text = strings.Trim(text, "<@#&>")
		_, err := strconv.ParseUint(text, 10, 64)
		ok = err == nil
	}
	if !ok {
		return scalar{}, fmt.Errorf("%.40q is not of the option's type, or is out of its bounds", text)
	}
	return scalar{text: text}, nil
}
