package fakediscord

import (
	"fmt"
	"strconv"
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
	JoinVoice       Permission = 1 << 20 // which Discord calls Connect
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
	installed         bool // it has added the application, with or without the bot
	hasBot            bool
	locale            string
	overridden        bool
	channels          []*Channel
	roles             []*Role // lowest first
	everyone, botRole *Role
	members           map[*User]*member
	twoFactor         bool
}

// Server creates a server and adds the bot to it. Counting from 0, the nth
// server is on shard n modulo the number of shards, for up to 16 shards.
func (d *Discord) Server() *Server {
	s := d.ForeignServer()
	s.AddBot()
	return s
}

// CommandsOnlyServer creates a server that has added the application by the
// portal's default link: it has the commands, but the bot is no member.
func (d *Discord) CommandsOnlyServer() *Server {
	s := d.ForeignServer()
	d.mu.Lock()
	defer d.mu.Unlock()
	s.installed = true
	return s
}

// ForeignServer creates a server that has not added the application. Only those
// who have called [User.Install] have its commands there.
func (d *Discord) ForeignServer() *Server {
	d.mu.Lock()
	defer d.mu.Unlock()
	const first = 720720 * 200000 // a multiple of 1 to 16
	s := &Server{d: d, number: first + uint64(len(d.servers)), locale: "en-US"}
	s.ID = strconv.FormatUint(s.number<<22, 10)
	s.everyone = &Role{ID: s.ID, Name: "@everyone", server: s, permissions: Everyday}
	s.botRole = &Role{ID: d.newID(), Name: d.self.Name, server: s, permissions: Everyday, managed: true}
	s.roles, s.members = []*Role{s.everyone, s.botRole}, map[*User]*member{d.self: {roles: []*Role{s.botRole}}}
	d.servers, d.serverByID[s.ID] = append(d.servers, s), s
	return s
}

// SetLocale sets the server's language, such as "pt-BR".
func (s *Server) SetLocale(locale string) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.locale = s.d.checkLocale(locale)
}

// SetNick sets a member's name in this server.
func (s *Server) SetNick(u *User, nick string) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.join(u).nick = nick
}

func (s *Server) json(unavailable bool) []byte {
	if unavailable {
		return fmt.Appendf(nil, `{"id":%q,"unavailable":true}`, s.ID)
	}
	return fmt.Appendf(nil, `{"id":%q,"name":"Puzzlers","channels":[],"roles":[],"members":[]}`, s.ID)
}

// RemoveBot kicks the bot from the server, which removes its commands too.
func (s *Server) RemoveBot() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.installed, s.hasBot = false, false
	delete(s.d.commands, s.ID)
	s.d.dispatch(s, "GUILD_DELETE", fmt.Appendf(nil, `{"id":%q}`, s.ID))
}

// AddBot invites the bot, or ends an outage.
func (s *Server) AddBot() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.installed, s.hasBot = true, true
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
