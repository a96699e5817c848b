package fakediscord

import (
	"slices"
	"strconv"
)

// The integration types, and the contexts of an interaction.
const (
	serverInstall = 0
	userInstall   = 1

	contextServer   = 0
	contextBotDM    = 1
	contextSharedDM = 2
)

// A Place is a kind of channel, with a way in which the application got there.
type Place string

// The places. Only in the first can the bot post.
const (
	MemberServer  Place = "member server"  // the bot is a member
	HiddenChannel Place = "hidden channel" // it is, but cannot see the channel
	PrivateThread Place = "private thread" // it is, but was not added to the thread
	CommandsOnly  Place = "commands only"  // the server added the commands without the bot
	UserInstall   Place = "user install"   // a server that added nothing
	FriendsDM     Place = "friends' DM"
	GroupDM       Place = "group DM"
)

// Places lists every place, for a test to range over.
func Places() []Place {
	return []Place{MemberServer, HiddenChannel, PrivateThread, CommandsOnly, UserInstall, FriendsDM, GroupDM}
}

// Seat makes a new place and returns a player in it for each name. Where the
// place needs a user install, the first has it, and the rest can only press buttons.
func (d *Discord) Seat(place Place, first string, others ...string) []*Player {
	d.t.Helper()
	var c *Channel
	switch place {
	case MemberServer:
		c = d.Server().Channel()
	case HiddenChannel:
		c = d.Server().Channel()
		c.Hide()
	case PrivateThread:
		c = d.Server().Channel().PrivateThread()
	case CommandsOnly:
		c = d.CommandsOnlyServer().Channel()
	case UserInstall:
		c = d.ForeignServer().Channel()
	case FriendsDM:
		c = d.FriendsDM()
	case GroupDM:
		c = d.GroupDM()
	default:
		d.t.Fatalf("fake Discord: there is no place %q", place)
	}
	if place == UserInstall || place == FriendsDM || place == GroupDM {
		d.User(first).Install()
	}
	players := []*Player{d.User(first).In(c)}
	for _, name := range others {
		players = append(players, d.User(name).In(c))
	}
	return players
}

func (c *Channel) context() int {
	switch {
	case c.server != nil:
		return contextServer
	case c.with != nil:
		return contextBotDM
	}
	return contextSharedDM
}

// installed reports whether a server's install reaches the channel.
func (c *Channel) installed() bool {
	if c.server != nil {
		return c.server.installed
	}
	return c.with != nil && c.with.knowsBot()
}

// commands lists those that the player's client offers.
func (p *Player) commands() []command {
	c := p.Channel
	var list []command
	if c.server != nil {
		list = slices.Clone(p.d.commands[c.server.ID])
	}
	for _, cmd := range p.d.commands[""] {
		byServer := c.installed() && slices.Contains(cmd.IntegrationTypes, serverInstall)
		byUser := p.installed && slices.Contains(cmd.IntegrationTypes, userInstall)
		if (byServer || byUser) && (cmd.Contexts == nil || slices.Contains(cmd.Contexts, c.context())) {
			list = append(list, cmd)
		}
	}
	return list
}

// installer returns the user whose install lets the player run a command, or
// press a button on a message, if anyone's does.
func (p *Player) installer(on *message) *User {
	switch {
	case on != nil && on.source != nil && on.source.installer != nil:
		return on.source.installer
	case p.installed:
		return p.User
	}
	return nil
}

// owners returns an interaction's authorizing_integration_owners.
func (c *Channel) owners(installer *User) map[string]string {
	owners := map[string]string{}
	if c.installed() {
		id := "0"
		if c.server != nil {
			id = c.server.ID
		}
		owners[strconv.Itoa(serverInstall)] = id
	}
	if installer != nil {
		owners[strconv.Itoa(userInstall)] = installer.ID
	}
	return owners
}

// held returns the player's permissions, with those of the roles that the test gave.
func (p *Player) held() Permission {
	held, s := p.permissions, p.Channel.server
	if s == nil {
		return held
	}
	m := s.join(p.User)
	for _, r := range m.roles {
		if r != m.staff {
			held |= r.permissions
		}
	}
	return held
}

// muted reports whether Discord shows the bot's replies to the player alone.
func (p *Player) muted() bool {
	c := p.Channel
	return c.server != nil && !c.installed() && !p.held().has(c.toSend()|UseExternalApps)
}
