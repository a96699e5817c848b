package fakediscord

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

const (
	dailyCreates = 200
	entryPoint   = 4 // a type of command
)

// EnableActivities turns Activities on, which adds a global Entry Point command, "launch".
func (d *Discord) EnableActivities() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.commands[""] = append(d.commands[""], command{
		ID: d.newID(), Type: entryPoint, Handler: 2, Name: "launch", Description: "Launch an activity", IntegrationTypes: d.installs(),
	})
}

func (d *Discord) application(*request) result {
	endpoint := "null"
	if len(d.endpoints) > 0 {
		endpoint = strconv.Quote(d.endpoints[0])
	}
	installs := `"0":{},"1":{}`
	if d.cfg.NoUserInstall {
		installs = `"0":{}`
	}
	var servers, users int
	for _, s := range d.servers {
		if s.installed {
			servers++
		}
	}
	for _, u := range d.users {
		if u.installed {
			users++
		}
	}
	return result{body: fmt.Appendf(nil, `{"id":%q,"name":"Leapfrog","bot":%s,"verify_key":%q,"interactions_endpoint_url":%s,"integration_types_config":{%s},`+
		`"approximate_guild_count":%d,"approximate_user_install_count":%d}`,
		d.AppID, marshal(d.self.json()), d.PublicKey, endpoint, installs, servers, users)}
}

func (d *Discord) listServers(req *request) result {
	query := req.URL.Query()
	after, _ := strconv.ParseUint(query.Get("after"), 10, 64)
	limit, _ := strconv.Atoi(cmp.Or(query.Get("limit"), "200"))
	var f findings
	if f.count("limit", limit, 1, 200, "servers"); f != nil {
		return invalid(f)
	}
	page := []map[string]string{}
	for _, s := range d.servers {
		if s.hasBot && s.number<<22 > after && len(page) < limit {
			page = append(page, map[string]string{"id": s.ID})
		}
	}
	return success(page)
}

// scope returns the server whose commands a request names, or "" for the global ones.
func (d *Discord) scope(req *request) (string, result) {
	id := req.PathValue("server")
	if req.PathValue("app") != d.AppID || id != "" && !slices.ContainsFunc(d.servers, func(s *Server) bool { return s.ID == id && s.installed }) {
		return "", missingAccess()
	}
	return id, result{}
}

func (d *Discord) listCommands(req *request) result {
	scope, res := d.scope(req)
	if res.refused() {
		return res
	}
	list := append([]command{}, d.commands[scope]...)
	if req.URL.Query().Get("with_localizations") != "true" {
		for i, c := range list {
			list[i].Descriptions, list[i].Options = nil, untranslated(c.Options)
		}
	}
	return success(list)
}

func untranslated(options []option) []option {
	options = slices.Clone(options)
	for i, o := range options {
		o.Descriptions, o.Options, o.Choices = nil, untranslated(o.Options), slices.Clone(o.Choices)
		for j := range o.Choices {
			o.Choices[j].Names = nil
		}
		options[i] = o
	}
	return options
}

func dropUntranslated(options []option) {
	for _, o := range options {
		o.Descriptions.drop(o.Description)
		dropUntranslated(o.Options)
		for _, c := range o.Choices {
			c.Names.drop(c.Name)
		}
	}
}

// installs lists the integration types that the application has on.
func (d *Discord) installs() []int {
	if d.cfg.NoUserInstall {
		return []int{serverInstall}
	}
	return []int{serverInstall, userInstall}
}

// reach checks where a global command may be used, given the installs that the application allows.
func (f *findings) reach(c command, allowed []int) {
	if slices.ContainsFunc(c.IntegrationTypes, func(t int) bool { return !slices.Contains(allowed, t) }) {
		f.add("integration_types", "names an install that the application has off")
	}
	if slices.Contains(c.Contexts, contextSharedDM) && !slices.Contains(c.IntegrationTypes, userInstall) {
		f.add("contexts", "can include other people's DMs only with user install")
	}
}

func (d *Discord) putCommands(req *request) result {
	scope, res := d.scope(req)
	if res.refused() {
		return res
	}
	list, creates := req.commands, d.creates[scope]
	var f findings
	if f.commands(list); list == nil {
		f.add("commands", "must be a list")
	}
	for i := range list {
		if scope != "" {
			continue
		}
		if list[i].IntegrationTypes == nil {
			list[i].IntegrationTypes = d.installs()
		}
		f.under("commands", i, func() { f.reach(list[i], d.installs()) })
	}
	if f != nil {
		return invalid(f)
	}
	isEntry := func(c command) bool { return c.Type == entryPoint && c.Handler != 0 }
	if slices.ContainsFunc(d.commands[scope], isEntry) && !slices.ContainsFunc(list, isEntry) {
		return broken(http.StatusBadRequest, codeEntryPoint, "You cannot remove this app's Entry Point command in a bulk update operation.")
	}
	for i := range list {
		c, old := &list[i], d.commands[scope]
		if at := slices.IndexFunc(old, func(o command) bool { return o.Name == c.Name }); at >= 0 {
			c.ID = old[at].ID
		} else {
			c.ID = d.newID()
			creates++
		}
		c.Type = cmp.Or(c.Type, 1)
		c.Descriptions.drop(c.Description)
		dropUntranslated(c.Options)
	}
	if creates > dailyCreates {
		return broken(http.StatusBadRequest, codeTooManyCreates, "Max number of daily application command creates has been reached (200)")
	}
	d.commands[scope], d.creates[scope] = list, creates
	return success(list)
}
