package fakediscord

import "slices"

// The types of channel.
const (
	channelText          = 0
	channelDM            = 1
	channelVoice         = 2
	channelGroup         = 3
	channelThread        = 11
	channelPrivateThread = 12
)

// A Channel is a text or voice channel, a thread or a DM.
type Channel struct {
	ID string

	d                         *Discord
	server                    *Server // nil for a DM
	kind                      int
	parent                    *Channel
	with                      *User // in a DM with the bot
	joined                    bool  // the bot is a member of this thread
	bot                       Permission
	deleted, archived, locked bool
	messages                  []*message
}

func (d *Discord) newChannel(kind int, s *Server, parent *Channel) *Channel {
	c := &Channel{ID: d.newID(), d: d, kind: kind, server: s, parent: parent, bot: Everyday}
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
	return s.d.newChannel(channelText, s, nil)
}

// VoiceChannel creates a voice channel, whose chat takes [JoinVoice] too.
func (s *Server) VoiceChannel() *Channel {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	return s.d.newChannel(channelVoice, s, nil)
}

// Thread creates a thread, which has the permissions of c.
func (c *Channel) Thread() *Channel {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	return c.d.newChannel(channelThread, c.server, c)
}

// PrivateThread creates a thread that the bot cannot see, whatever an
// interaction there says of its permissions, unless it has Manage Threads.
func (c *Channel) PrivateThread() *Channel {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	return c.d.newChannel(channelPrivateThread, c.server, c)
}

// AddBot adds the bot to a private thread.
func (c *Channel) AddBot() {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.joined = true
}

// FriendsDM creates a DM between two people, without the bot. Seat them with [User.In].
func (d *Discord) FriendsDM() *Channel {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.newChannel(channelDM, nil, nil)
}

// GroupDM creates a DM among several people, without the bot. Seat them with [User.In].
func (d *Discord) GroupDM() *Channel {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.newChannel(channelGroup, nil, nil)
}

// Server returns the channel's server, or nil for a DM.
func (c *Channel) Server() *Server { return c.server }

// Mention returns the channel as a message or an option names it.
func (c *Channel) Mention() string { return "<#" + c.ID + ">" }

// Hide takes View Channel from the bot, in the channel and its threads.
func (c *Channel) Hide() { c.SetBotPermissions(Everyday &^ ViewChannel) }

// SetBotPermissions sets what the bot may do in the channel and its threads.
func (c *Channel) SetBotPermissions(p Permission) {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.bot = p
}

// permissions returns the application's. Where the bot is no member they are
// everyone's, and so say nothing of whether it can post.
func (c *Channel) permissions() Permission {
	switch {
	case c.parent != nil:
		return c.parent.permissions()
	case c.server == nil:
		return c.bot & (AttachFiles | EmbedLinks)
	case c.server.hasBot:
		return c.bot | c.server.botRole.permissions&^Everyday
	}
	return c.bot
}

// visible reports whether the bot's own token reaches the channel.
func (c *Channel) visible() bool {
	if c.server == nil {
		return c.with != nil && c.with.knowsBot()
	}
	p := c.permissions()
	return c.server.hasBot && p.has(ViewChannel) && (c.kind != channelPrivateThread || c.joined || p.has(ManageThreads))
}

// toSend is the permission that it takes to send a message in a server's channel.
func (c *Channel) toSend() Permission {
	if c.parent != nil {
		return SendInThreads
	}
	if c.kind == channelVoice {
		return SendMessages | JoinVoice
	}
	return SendMessages
}

type channelJSON struct {
	ID             string      `json:"id"`
	Type           int         `json:"type"`
	Thread         *threadJSON `json:"thread_metadata,omitempty"`
	AppPermissions *Permission `json:"app_permissions,string,omitempty"` // where an option names it
}

type threadJSON struct {
	Archived bool `json:"archived"`
	Locked   bool `json:"locked"`
}

func (c *Channel) json() channelJSON {
	out := channelJSON{ID: c.ID, Type: c.kind}
	if c.parent != nil {
		out.Thread = &threadJSON{c.archived, c.locked}
	}
	return out
}

func listThreads(_ *request, s *Server) result {
	type membership struct {
		Thread string `json:"id"`
		User   string `json:"user_id"`
	}
	out := struct {
		Threads []channelJSON `json:"threads"`
		Members []membership  `json:"members"`
	}{[]channelJSON{}, []membership{}}
	for _, c := range s.channels {
		if c.parent == nil || c.gone() || c.archived {
			continue
		}
		out.Threads = append(out.Threads, c.json())
		if c.joined {
			out.Members = append(out.Members, membership{c.ID, s.d.self.ID})
		}
	}
	return success(out)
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
	m := &message{id: c.d.newID(), author: u, channel: c, created: c.d.now(), contents: contents{content: text}}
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
