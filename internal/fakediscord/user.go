package fakediscord

import "slices"

// A User is a person with a Discord account.
type User struct {
	ID, Name string

	d                  *Discord
	dm                 *Channel
	isBot              bool
	installed          bool // has added the application to their account
	servers            []*Server
	globalName, locale string
}

type userJSON struct {
	ID         string  `json:"id"`
	Username   string  `json:"username"`
	GlobalName *string `json:"global_name"`
	Flags      int     `json:"public_flags"`
	Bot        bool    `json:"bot,omitempty"`
}

func (u *User) json() *userJSON {
	return &userJSON{ID: u.ID, Username: u.Name, GlobalName: orNull(u.globalName), Bot: u.isBot}
}

// User returns the user of that name, who is created on first use.
func (d *Discord) User(name string) *User {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.users[name] == nil {
		u := &User{ID: d.newID(), Name: name, d: d, locale: "en-GB"}
		d.users[name], d.userByID[u.ID] = u, u
	}
	return d.users[name]
}

// Bot returns another application's bot of that name, for an option to name.
func (d *Discord) Bot(name string) *User {
	u := d.User(name)
	return u.change(func() { u.isBot = true })
}

// Mention returns the user as a message or an option names them.
func (u *User) Mention() string { return "<@" + u.ID + ">" }

func (u *User) change(f func()) *User {
	u.d.mu.Lock()
	defer u.d.mu.Unlock()
	f()
	return u
}

// Install adds the application to the user's account, and returns the user.
func (u *User) Install() *User {
	return u.change(func() { u.installed = !u.d.cfg.NoUserInstall })
}

// SetLocale sets the language of the user's client, such as "pt-BR", and returns the user.
func (u *User) SetLocale(locale string) *User {
	return u.change(func() { u.locale = u.d.checkLocale(locale) })
}

// SetDisplayName sets the name that shows where the user has no nickname, and returns the user.
func (u *User) SetDisplayName(name string) *User { return u.change(func() { u.globalName = name }) }

// knowsBot reports whether the user's DM with the bot rests on a server that
// they share. Unless the user has an install of their own, that is taken for granted.
func (u *User) knowsBot() bool {
	return !u.installed || slices.ContainsFunc(u.servers, func(s *Server) bool { return s.hasBot && s.members[u] != nil })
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
		u.dm = u.d.newChannel(channelDM, nil, nil)
		u.dm.with = u
	}
	return &Player{User: u, Channel: u.dm}
}
