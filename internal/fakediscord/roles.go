package fakediscord

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"unicode/utf8"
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
	nick  string
	roles []*Role
	staff *Role // holds the permissions that [User.In] was last given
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

// Kick removes a member, with their roles.
func (s *Server) Kick(u *User) {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	delete(s.members, u)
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
	Permissions *Permission `json:"permissions,string,omitempty"` // in an interaction
}

func (m *member) json(u *User) *memberJSON {
	out := &memberJSON{User: u.json(), Nick: orNull(m.nick), Roles: []string{}}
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
	for _, r := range slices.Backward(s.roles) { // Discord promises no order
		out.Roles = append(out.Roles, r.json())
	}
	return success(out)
}

func unknownMember() result { return refuse(http.StatusNotFound, codeUnknownMember, "Unknown Member") }

// setRole gives or takes a role. Like Discord, it asks only whether the bot may.
func setRole(req *request, s *Server) result {
	m, r := s.members[s.d.userByID[req.PathValue("user")]], s.role(req.PathValue("role"))
	switch own := s.mayChangeRoles(req); {
	case own.refused():
		return own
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

// RequireTwoFactor makes the server require two-factor authentication of its
// moderators, which the bot's owner lacks.
func (s *Server) RequireTwoFactor() {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	s.twoFactor = true
}

// RoleNamed returns the lowest role with a name, or nil.
func (s *Server) RoleNamed(name string) *Role {
	s.d.mu.Lock()
	defer s.d.mu.Unlock()
	if at := slices.IndexFunc(s.roles, func(r *Role) bool { return r.Name == name }); at >= 0 {
		return s.roles[at]
	}
	return nil
}

// mayChangeRoles also holds the bot to its own rule, that each change says why.
func (s *Server) mayChangeRoles(req *request) result {
	reason, err := url.PathUnescape(req.Header.Get("X-Audit-Log-Reason"))
	switch {
	case err != nil || reason == "" || utf8.RuneCountInString(reason) > 512:
		return broken(http.StatusBadRequest, codeInvalidForm, "X-Audit-Log-Reason must be 1 to 512 characters, URL-encoded")
	case s.twoFactor:
		return refuse(http.StatusForbidden, codeTwoFactor, "Two factor is required for this operation")
	}
	return result{}
}

func makeRole(req *request, s *Server) result {
	const most = 250
	asked := roleJSON{Name: "new role", Permissions: s.everyone.permissions}
	err := json.Unmarshal(req.json, &asked)
	switch own := s.mayChangeRoles(req); {
	case own.refused():
		return own
	case err != nil || utf8.RuneCountInString(asked.Name) > 100:
		return invalid(findings{{"role", "needs a name of up to 100 characters, and permissions as a string"}})
	case !s.botMayManage(s.everyone):
		return missingPermissions()
	case len(s.roles) >= most:
		return refuse(http.StatusBadRequest, codeTooManyRoles, "Maximum number of guild roles reached (250)")
	}
	r := &Role{ID: s.d.newID(), Name: asked.Name, server: s, permissions: asked.Permissions, mentionable: asked.Mentionable}
	s.roles = slices.Insert(s.roles, 1, r)
	return success(r.json())
}
