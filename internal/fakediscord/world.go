package fakediscord

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/chat"
)

// A Permission is a set of Discord's permission bits.
type Permission uint64

// The permissions that the fake knows.
const (
	Administrator   Permission = 1 << 3
	ManageServer    Permission = 1 << 5
	ViewChannel     Permission = 1 << 10
	SendMessages    Permission = 1 << 11
	ManageMessages  Permission = 1 << 13
	EmbedLinks      Permission = 1 << 14
	AttachFiles     Permission = 1 << 15
	ReadHistory     Permission = 1 << 16
	MentionEveryone Permission = 1 << 17
	ManageRoles     Permission = 1 << 28
	ManageThreads   Permission = 1 << 34
	SendInThreads   Permission = 1 << 38
	UseExternalApps Permission = 1 << 50

	// Everyday is what members and the bot have unless a test says otherwise.
	Everyday = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory | SendInThreads | UseExternalApps
)

func (p Permission) has(q Permission) bool { return p&q == q || p&Administrator != 0 }

// A Server is a guild.
type Server struct {
	ID string

	d                 *Discord
	number            uint64
	hasBot            bool
	overridden        bool
	channels          []*Channel
	roles             []*Role // lowest first
	everyone, botRole *Role
	members           map[*User]*member
	owner             *User
}

// Server creates a server and adds the bot to it. Counting from 0, the nth
// server is on shard n modulo the number of shards, for up to 16 shards.
func (d *Discord) Server() *Server {
	d.mu.Lock()
	defer d.mu.Unlock()
	const first = 720720 * 200000 // a multiple of 1 to 16
	s := &Server{d: d, number: first + uint64(len(d.servers)), hasBot: true}
	s.ID = strconv.FormatUint(s.number<<22, 10)
	s.everyone = &Role{ID: s.ID, Name: "@everyone", server: s, permissions: Everyday}
	s.botRole = &Role{ID: d.newID(), Name: d.self.Name, server: s, permissions: Everyday, managed: true}
	s.roles, s.members = []*Role{s.everyone, s.botRole}, map[*User]*member{d.self: {roles: []*Role{s.botRole}}}
	d.servers, d.serverByID[s.ID] = append(d.servers, s), s
	d.dispatch(s, "GUILD_CREATE", s.json(false))
	return s
}

func (s *Server) json(unavailable bool) []byte {
	if unavailable {
		return fmt.Appendf(nil, `{"id":%q,"unavailable":true}`, s.ID)
	}
	return fmt.Appendf(nil, `{"id":%q,"name":"Puzzlers","channels":[],"roles":[],"members":[]}`, s.ID)
}

// RemoveBot kicks the bot from the server.
func (s *Server) RemoveBot() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.hasBot = false
	delete(s.d.commands, s.ID)
	s.d.dispatch(s, "GUILD_DELETE", fmt.Appendf(nil, `{"id":%q}`, s.ID))
}

// AddBot invites the bot back, or ends an outage.
func (s *Server) AddBot() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.hasBot = true
	s.d.dispatch(s, "GUILD_CREATE", s.json(false))
}

// Outage tells the bot that the server is unavailable, which is no removal.
func (s *Server) Outage() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.d.dispatch(s, "GUILD_DELETE", s.json(true))
}

// OpenCommands lets every member use every command, whatever its default
// permissions, as a server's admins can.
func (s *Server) OpenCommands() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.overridden = true
}

// A Channel is a text channel, a thread or a DM.
type Channel struct {
	ID string

	d                         *Discord
	server                    *Server // nil for a DM
	parent                    *Channel
	bot                       Permission
	deleted, archived, locked bool
	overwrites                []overwrite
	messages                  []*message
}

func (d *Discord) newChannel(s *Server, parent *Channel) *Channel {
	c := &Channel{ID: d.newID(), d: d, server: s, parent: parent, bot: Everyday}
	d.channels[c.ID] = c
	if s != nil {
		s.channels = append(s.channels, c)
	}
	return c
}

// Channel creates a text channel.
func (s *Server) Channel() *Channel {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	return s.d.newChannel(s, nil)
}

// Thread creates a thread, which has the permissions of c.
func (c *Channel) Thread() *Channel {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	return c.d.newChannel(c.server, c)
}

// SetBotPermissions sets what the bot may do in the channel and its threads.
func (c *Channel) SetBotPermissions(p Permission) {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.bot = p
}

func (c *Channel) permissions() Permission {
	if c.parent != nil {
		return c.parent.bot
	}
	return c.bot
}

// Archive archives a thread. Unless it is also locked, a post reopens it.
func (c *Channel) Archive(locked bool) {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.archived, c.locked = true, locked
}

// Delete deletes the channel.
func (c *Channel) Delete() {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.deleted = true
}

func (c *Channel) gone() bool { return c.deleted || c.parent != nil && c.parent.deleted }

// DeleteMessage deletes a message, as a moderator does.
func (c *Channel) DeleteMessage(id string) {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.remove(id)
}

func (c *Channel) remove(id string) {
	c.messages = slices.DeleteFunc(c.messages, func(m *message) bool {
		if m.id == id {
			delete(c.d.messages, id)
		}
		return m.id == id
	})
}

// Say posts a message in a user's name, and returns its id. Only the bot's
// messages show in [Channel.Messages].
func (c *Channel) Say(u *User, text string) string {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	m := &message{id: c.d.newID(), author: u, channel: c, created: c.d.now(), content: text}
	c.d.messages[m.id] = m
	return m.id
}

// Messages returns the public messages, oldest first.
func (c *Channel) Messages() []Message { return c.seenBy(nil) }

func (c *Channel) seenBy(u *User) []Message {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	var list []Message
	for _, m := range c.messages {
		if m.only == nil || m.only == u {
			list = append(list, m.view())
		}
	}
	return list
}

// A User is a person with a Discord account.
type User struct {
	ID, Name string

	d     *Discord
	dm    *Channel
	isBot bool
}

type userJSON struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Bot      bool   `json:"bot,omitempty"`
}

func (u *User) json() *userJSON { return &userJSON{u.ID, u.Name, u.isBot} }

// User returns the user of that name, who is created on first use.
func (d *Discord) User(name string) *User {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.users[name] == nil {
		u := &User{ID: d.newID(), Name: name, d: d}
		d.users[name], d.userByID[u.ID] = u, u
	}
	return d.users[name]
}

// In returns the user as a member who is looking at a channel, with any
// permissions beyond the everyday ones. Those come with a role above all others.
func (u *User) In(c *Channel, extra ...Permission) *Player {
	p := &Player{User: u, Channel: c, permissions: Everyday}
	for _, e := range extra {
		p.permissions |= e
	}
	u.d.mu.Lock()
	defer u.d.mu.Unlock()
	if c.server != nil {
		c.server.join(u)
		if len(extra) > 0 {
			c.server.appoint(u, p.permissions)
		}
	}
	return p
}

// DM returns the user in their DM with the bot.
func (u *User) DM() *Player {
	u.d.mu.Lock()
	defer u.d.mu.Unlock()
	if u.dm == nil {
		u.dm = u.d.newChannel(nil, nil)
	}
	return &Player{User: u, Channel: u.dm}
}

// A Message is one of the bot's messages as it stood when it was read.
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
	v.Text, v.Private = m.content, m.only != nil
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
