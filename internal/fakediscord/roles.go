package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// A Role is one of a server's roles.
type Role struct {
	ID, Name string

	server               *Server
	permissions          Permission
	managed, mentionable bool
}

// A member is a user in a server.
type member struct {
	nick     string
	roles    []*Role
	staff    *Role // holds the permissions that [User.In] was last given
	timedOut time.Time
}

// An overwrite changes what a role may do in one channel.
type overwrite struct {
	ID    string     `json:"id"`
	Type  int        `json:"type"`
	Allow Permission `json:"allow,string"`
	Deny  Permission `json:"deny,string"`
}

// Role creates a role as Discord does: the lowest, without permissions, and not mentionable.
func (s *Server) Role(name string) *Role {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	r := &Role{ID: s.d.newID(), Name: name, server: s}
	s.roles = slices.Insert(s.roles, 1, r)
	return r
}

// Everyone returns the role that all members have.
func (s *Server) Everyone() *Role { return s.everyone }

// BotRole returns the role that came with the bot. It lacks Manage Roles at first.
func (s *Server) BotRole() *Role { return s.botRole }

// Mention returns the role as a message or an option names it.
func (r *Role) Mention() string { return "<@&" + r.ID + ">" }

func (r *Role) change(f func()) *Role {
	r.server.d.mu.Lock()
	defer r.server.d.mu.Unlock()
	f()
	return r
}

// Grant adds to the role's permissions, and returns the role.
func (r *Role) Grant(p Permission) *Role { return r.change(func() { r.permissions |= p }) }

// Revoke takes from the role's permissions, and returns the role.
func (r *Role) Revoke(p Permission) *Role { return r.change(func() { r.permissions &^= p }) }

// Mentionable lets anyone ping the role, and returns it.
func (r *Role) Mentionable() *Role { return r.change(func() { r.mentionable = true }) }

// MoveAbove puts the role just above another, and returns it.
func (r *Role) MoveAbove(other *Role) *Role {
	return r.change(func() {
		r.unlist()
		r.server.roles = slices.Insert(r.server.roles, other.position()+1, r)
	})
}

// Delete deletes the role.
func (r *Role) Delete() {
	r.change(func() {
		r.unlist()
		for _, m := range r.server.members {
			m.drop(r)
		}
	})
}

func (r *Role) unlist() {
	r.server.roles = slices.DeleteFunc(r.server.roles, func(o *Role) bool { return o == r })
}

func (r *Role) position() int { return slices.Index(r.server.roles, r) }

// Give gives the role to a user by hand, who joins the server if need be. It returns the role.
func (r *Role) Give(u *User) *Role { return r.change(func() { r.server.join(u).add(r) }) }

// Holders lists the names of those who have the role, sorted.
func (r *Role) Holders() []string {
	r.server.d.mu.Lock()
	defer r.server.d.mu.Unlock()
	var names []string
	for u, m := range r.server.members {
		if slices.Contains(m.roles, r) {
			names = append(names, u.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (m *member) add(r *Role) {
	if !slices.Contains(m.roles, r) {
		m.roles = append(m.roles, r)
	}
}

func (m *member) drop(r *Role) {
	m.roles = slices.DeleteFunc(m.roles, func(o *Role) bool { return o == r })
}

func (s *Server) join(u *User) *member {
	if s.members[u] == nil {
		s.members[u], u.servers = &member{}, append(u.servers, s)
	}
	return s.members[u]
}

// appoint gives a member permissions through a role of their own, above the rest.
func (s *Server) appoint(u *User, p Permission) {
	m := s.join(u)
	if m.staff == nil {
		m.staff = &Role{ID: s.d.newID(), Name: "staff", server: s}
		s.roles = append(s.roles, m.staff)
		m.add(m.staff)
	}
	m.staff.permissions = p
}

// SetOwner hands the server to a user.
func (s *Server) SetOwner(u *User) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.join(u)
	s.owner = u
}

// Kick removes a member, with their roles.
func (s *Server) Kick(u *User) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	delete(s.members, u)
}

// TimeOut suspends a member's permissions for a while.
func (s *Server) TimeOut(u *User, dt time.Duration) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.join(u).timedOut = s.d.clock().Add(dt)
}

// Overwrite sets what a role is allowed and denied in the channel. The bot can
// read it, but what players and the bot may do there is set by [User.In] and
// [Channel.SetBotPermissions].
func (c *Channel) Overwrite(r *Role, allow, deny Permission) {
	c.d.mu.Lock()
	defer c.d.mu.Unlock()
	c.overwrites = slices.DeleteFunc(c.overwrites, func(o overwrite) bool { return o.ID == r.ID })
	c.overwrites = append(c.overwrites, overwrite{ID: r.ID, Allow: allow, Deny: deny})
}

type roleJSON struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	Permissions Permission `json:"permissions,string"`
	Position    int        `json:"position"`
	Managed     bool       `json:"managed"`
	Mentionable bool       `json:"mentionable"`
}

func (r *Role) json() roleJSON {
	return roleJSON{r.ID, r.Name, r.permissions, r.position(), r.managed, r.mentionable}
}

func (s *Server) role(id string) *Role {
	if at := slices.IndexFunc(s.roles, func(r *Role) bool { return r.ID == id }); at >= 0 {
		return s.roles[at]
	}
	return nil
}

type memberJSON struct {
	User        *userJSON   `json:"user,omitempty"`
	Nick        *string     `json:"nick"`
	Roles       []string    `json:"roles"`
	TimedOut    *time.Time  `json:"communication_disabled_until"`
	Permissions *Permission `json:"permissions,string,omitempty"` // in an interaction
}

func (m *member) json(u *User) *memberJSON {
	out := &memberJSON{User: u.json(), Nick: orNull(m.nick), Roles: []string{}, TimedOut: orNull(m.timedOut)}
	for _, r := range m.roles {
		out.Roles = append(out.Roles, r.ID)
	}
	return out
}

func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// inServer serves a route about a server of which the bot must be a member.
func (d *Discord) inServer(serve func(*request, *Server) result) func(*request) result {
	return func(req *request) result {
		s := d.serverByID[req.PathValue("server")]
		if s == nil || !s.hasBot {
			return refuse(http.StatusNotFound, codeUnknownServer, "Unknown Guild")
		}
		return serve(req, s)
	}
}

func getServer(_ *request, s *Server) result {
	out := struct {
		ID    string     `json:"id"`
		Owner string     `json:"owner_id"`
		Roles []roleJSON `json:"roles"`
	}{ID: s.ID, Owner: "1"}
	if s.owner != nil {
		out.Owner = s.owner.ID
	}
	for _, r := range slices.Backward(s.roles) { // Discord promises no order
		out.Roles = append(out.Roles, r.json())
	}
	return success(out)
}

func listChannels(_ *request, s *Server) result {
	type channel struct {
		ID         string      `json:"id"`
		Overwrites []overwrite `json:"permission_overwrites"`
	}
	list := []channel{}
	for _, c := range s.channels {
		if c.parent == nil && !c.deleted {
			list = append(list, channel{c.ID, append([]overwrite{}, c.overwrites...)})
		}
	}
	return success(list)
}

func unknownMember() result { return refuse(http.StatusNotFound, codeUnknownMember, "Unknown Member") }

func getMember(req *request, s *Server) result {
	u := s.d.userByID[req.PathValue("user")]
	if s.members[u] == nil {
		return unknownMember()
	}
	return success(s.members[u].json(u))
}

// setRole gives or takes a role. Like Discord, it asks only whether the bot may.
func setRole(req *request, s *Server) result {
	m, r := s.members[s.d.userByID[req.PathValue("user")]], s.role(req.PathValue("role"))
	switch {
	case m == nil:
		return unknownMember()
	case r == nil || r == s.everyone:
		return refuse(http.StatusNotFound, codeUnknownRole, "Unknown Role")
	case r.managed || !s.botMayManage(r):
		return missingPermissions()
	case req.Method == http.MethodPut:
		m.add(r)
	default:
		m.drop(r)
	}
	return result{}
}

func (s *Server) botMayManage(r *Role) bool {
	permissions, top := s.everyone.permissions, 0
	for _, own := range s.members[s.d.self].roles {
		permissions, top = permissions|own.permissions, max(top, own.position())
	}
	return permissions.has(ManageRoles) && r.position() < top
}
