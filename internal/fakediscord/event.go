package fakediscord

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"
)

type interactionJSON struct {
	ID             string            `json:"id"`
	AppID          string            `json:"application_id"`
	Type           int               `json:"type"`
	Token          string            `json:"token"`
	Version        int               `json:"version"`
	Data           interactionData   `json:"data"`
	Server         string            `json:"guild_id,omitempty"`
	ChannelID      string            `json:"channel_id"`
	Channel        channelJSON       `json:"channel"`
	Context        int               `json:"context"`
	Owners         map[string]string `json:"authorizing_integration_owners"`
	Locale         string            `json:"locale"`
	ServerLocale   string            `json:"guild_locale,omitempty"`
	Member         *memberJSON       `json:"member,omitempty"`
	User           *userJSON         `json:"user,omitempty"`
	Message        *messageJSON      `json:"message,omitempty"`
	AppPermissions Permission        `json:"app_permissions,string"`
	SizeLimit      int               `json:"attachment_size_limit"`
}

// send turns a player's action into an interaction, and delivers it.
func (p *Player) send(r *record, data interactionData, on Message) *Interaction {
	d, c := p.d, p.Channel
	d.mu.Lock()
	if err := p.blocked(on.ID); err != nil {
		d.mu.Unlock()
		return &Interaction{err: fmt.Errorf("%s cannot be sent: %w", r.what, err)}
	}
	r.id, r.player, r.created, r.clicked = d.newID(), p, d.now(), on.ID
	r.token = tokenPrefix + strings.Repeat(rand.Text(), 7)
	r.installer, r.capped, r.forced = p.installer(d.messages[on.ID]), !c.installed(), p.muted()
	i := &Interaction{ID: r.id, record: r, sent: time.Now(), acked: make(chan struct{}), shown: make(chan struct{})}
	r.watcher, d.interactions[r.token] = i, r
	event := interactionJSON{
		ID: r.id, AppID: d.AppID, Type: r.kind, Token: r.token, Version: 1, Data: data,
		ChannelID: c.ID, Channel: c.json(), Context: c.context(), Owners: c.owners(r.installer),
		Locale: p.locale, AppPermissions: c.permissions(), SizeLimit: maxFile,
	}
	if s := c.server; s == nil {
		event.User = p.json()
	} else {
		event.Server, event.ServerLocale, event.Member = s.ID, s.locale, s.join(p.User).json(p.User)
		event.Member.Permissions = new(p.held())
	}
	if on.ID != "" {
		seen := *d.messages[on.ID]
		seen.contents = on.contents
		event.Message = seen.json()
	}
	rewrite := d.rewrite
	d.mu.Unlock()

	i.event = marshal(event)
	if rewrite != nil {
		i.event = rewrite(i.event)
	}
	d.deliver(r, i.event)
	return i
}

// blocked says why the player's client could not act here, or on a message.
func (p *Player) blocked(messageID string) error {
	c, m := p.Channel, p.d.messages[messageID]
	switch {
	case c.gone():
		return errors.New("the channel is deleted")
	case c.archived:
		return errors.New("the thread is archived")
	case !c.installed() && p.installer(m) == nil:
		return errors.New("the bot is not in the server, and no user install reaches it")
	case messageID != "" && (m == nil || m.channel != c || m.only != nil && m.only != p.User):
		return errors.New("the player cannot see that message")
	}
	return nil
}

// resolved describes, by id, what a command's options name.
type resolved struct {
	Users    map[string]*userJSON   `json:"users,omitempty"`
	Members  map[string]*memberJSON `json:"members,omitempty"`
	Channels map[string]channelJSON `json:"channels,omitempty"`
	Roles    map[string]roleJSON    `json:"roles,omitempty"`
}

// resolve describes the user, channel or role that an option names, if the fake has it.
func (p *Player) resolve(data *interactionData, optionType int, id string) {
	if optionType < optUser || optionType > optRole {
		return
	}
	if data.Resolved == nil {
		data.Resolved = &resolved{map[string]*userJSON{}, map[string]*memberJSON{}, map[string]channelJSON{}, map[string]roleJSON{}}
	}
	out, s := data.Resolved, p.Channel.server
	u, c := p.d.userByID[id], p.d.channels[id]
	switch {
	case optionType == optUser && u != nil:
		out.Users[id] = u.json()
		if s != nil && s.members[u] != nil {
			out.Members[id] = s.members[u].json(u)
			out.Members[id].User = nil // which is listed already
		}
	case optionType == optChannel && c != nil:
		channel := c.json()
		channel.AppPermissions = new(c.permissions())
		out.Channels[id] = channel
	case optionType == optRole && s != nil && s.role(id) != nil:
		out.Roles[id] = s.role(id).json()
	}
}
