package fakediscord

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"leapfrog/internal/chat"
)

const (
	nonceLife    = 3 * time.Minute
	maxFollowUps = 5 // where only a user has installed the application
)

type messageJSON struct {
	ID          string       `json:"id"`
	Channel     string       `json:"channel_id"`
	Author      *userJSON    `json:"author"`
	Content     string       `json:"content"`
	Timestamp   time.Time    `json:"timestamp"`
	Flags       int          `json:"flags"`
	Components  []component  `json:"components"`
	Attachments []attachment `json:"attachments"`
}

func (m *message) json() *messageJSON {
	out := &messageJSON{
		ID: m.id, Channel: m.channel.ID, Author: m.author.json(),
		Content: m.content, Timestamp: m.created, Components: m.components,
	}
	if m.only != nil {
		out.Flags = flagEphemeral
	}
	if m.v2 {
		out.Flags |= flagV2
	}
	for _, f := range m.files {
		out.Attachments = append(out.Attachments, attachment{scalar{text: f.id}, f.Name, f.Description})
	}
	return out
}

// store adds an empty message to a channel.
func (d *Discord) store(c *Channel, source *record, flags int) *message {
	m := &message{id: d.newID(), author: d.self, channel: c, source: source, created: d.now()}
	if source != nil && (source.forced || flags&flagEphemeral != 0) {
		m.only = source.player.User
	}
	d.messages[m.id], c.messages = m, append(c.messages, m)
	return m
}

// create adds a message, for an interaction or else for the bot itself.
func (d *Discord) create(c *Channel, source *record, p *payload) (*message, result) {
	draft := message{channel: c}
	if res := d.update(&draft, p, source != nil); res.refused() {
		return nil, res
	}
	m := d.store(c, source, p.Flags)
	m.contents = draft.contents
	if m.only == nil {
		for _, id := range m.ping.Users {
			d.pings = append(d.pings, "<@"+id+">")
		}
		for _, id := range m.ping.Roles {
			d.pings = append(d.pings, "<@&"+id+">")
		}
	}
	return m, result{}
}

// mentioned returns those whom m both mentions and lists in allowed_mentions. A
// new message notifies them. An edit notifies nobody, but rebuilds the list.
func (m *message) mentioned(allowed mentions) (ping chat.Ping) {
	c, text := m.channel, m.text()
	for _, id := range allowed.Users {
		if strings.Contains(text, "<@"+id+">") {
			ping.Users = append(ping.Users, id)
		}
	}
	if c.server == nil {
		return ping
	}
	for _, id := range allowed.Roles {
		r := c.server.role(id)
		if r != nil && strings.Contains(text, r.Mention()) && (r.mentionable || c.permissions().has(MentionEveryone)) {
			ping.Roles = append(ping.Roles, id)
		}
	}
	return ping
}

// update applies p to m, or leaves m alone and refuses. byToken says that p
// came by an interaction's token, and not the bot's.
func (d *Discord) update(m *message, p *payload, byToken bool) result {
	switch {
	case m == nil:
		return unknownMessage()
	case m.channel.gone():
		return unknownChannel()
	case m.channel.archived && m.id != "":
		return refuse(http.StatusBadRequest, codeArchived, "Thread is archived")
	case d.cfg.RefuseV2 && p.Flags&flagV2 != 0:
		return refuse(http.StatusBadRequest, codeInvalidForm, "Invalid Form Body")
	}
	next := *m
	next.v2 = m.v2 || p.Flags&flagV2 != 0 // which nothing undoes
	f := p.check(next.v2)
	next.files = d.attach(m.files, p, &f)
	if p.Content.given && (p.Content.null || !next.v2 || p.Content.text != "") {
		next.content = strings.TrimSpace(p.Content.text)
	}
	if p.Embeds != nil {
		next.embeds = *p.Embeds
	}
	if p.Components != nil {
		next.components = *p.Components
	}
	if next.v2 {
		f.shown(next.components, next.files)
		if len(next.content)+len(next.embeds) > 0 {
			f.add("content", "and embeds must be null in a message that is, or becomes, Components V2")
		}
	}
	switch {
	case f != nil:
		return invalid(f)
	case len(p.uploads) > 0 && !byToken && !m.channel.permissions().has(AttachFiles):
		return missingPermissions()
	case len(next.content)+len(next.embeds)+len(next.components)+len(next.files) == 0:
		return broken(http.StatusBadRequest, codeEmptyMessage, "Cannot send an empty message")
	}
	// A message may ping only those whom it lists one by one.
	unlisted, byDefault := *p, []string{"users", "roles", "everyone"}
	if byToken {
		byDefault = byDefault[:1]
	}
	if p.Mentions != nil {
		unlisted.Mentions = &mentions{Parse: p.Mentions.Parse}
	}
	if pings := unlisted.pings(next.text(), byDefault...); len(pings) > 0 {
		d.violate("a message pings %v: %q", pings, next.text())
	}
	next.ping = next.mentioned(value(p.Mentions))
	if !next.thinking {
		next.edits++
	}
	next.thinking = false
	*m = next
	return result{}
}

// attach returns a message's files after p: the old ones, unless p lists which
// to keep, and then the uploads.
func (d *Discord) attach(old []file, p *payload, f *findings) []file {
	listed := value(p.Attachments)
	find := func(id string) int {
		return slices.IndexFunc(listed, func(a attachment) bool { return a.ID.text == id })
	}
	files := slices.DeleteFunc(slices.Clone(old), func(f file) bool { return p.Attachments != nil && find(f.id) < 0 })
	for i, a := range listed {
		if !slices.ContainsFunc(old, func(f file) bool { return f.id == a.ID.text }) &&
			!slices.ContainsFunc(p.uploads, func(u upload) bool { return u.index == a.ID.text }) {
			f.add(fmt.Sprintf("attachments.%d.id", i), "names neither an upload nor a file of the message")
		}
	}
	for _, u := range p.uploads {
		if at := find(u.index); at >= 0 {
			u.Description = listed[at].Description
		}
		files = append(files, file{d.newID(), u.File})
	}
	f.count("attachments", len(files), 0, 10, "files")
	return files
}

// webhook finds the interaction whose token a request holds.
func (d *Discord) webhook(req *request) (*record, result) {
	r := d.interactions[req.PathValue("token")]
	switch {
	case r == nil || req.PathValue("app") != d.AppID || r.response == 0 || r.kind == typeAutocomplete:
		res := refuse(http.StatusNotFound, codeUnknownWebhook, "Unknown Webhook")
		res.violation = r == nil || !r.excused
		return nil, res
	case d.now().Sub(r.created) > tokenLife:
		return nil, refuse(http.StatusUnauthorized, codeBadWebhookToken, "Invalid Webhook Token")
	}
	return r, result{}
}

// onReply serves a route that names one of an interaction's messages.
func (d *Discord) onReply(serve func(*request, *record, *message) result) func(*request) result {
	return func(req *request) result {
		r, res := d.webhook(req)
		if res.refused() {
			return res
		}
		id := req.PathValue("message")
		if id == "@original" {
			id = r.original
		}
		m := d.messages[id]
		if m == nil || m.source != r && id != r.original {
			return unknownMessage()
		}
		return serve(req, r, m)
	}
}

func (d *Discord) editReply(req *request, r *record, m *message) result {
	if req.payload.Flags&flagEphemeral != 0 && m.only == nil {
		d.violate("an edit for %s tries to make a public message private", r.what)
	}
	if res := d.update(m, req.payload, true); res.refused() {
		return res
	}
	r.show(m)
	return success(m.json())
}

func getReply(_ *request, _ *record, m *message) result { return success(m.json()) }

func deleteReply(_ *request, r *record, m *message) result {
	m.channel.remove(m.id)
	r.show(nil)
	return result{}
}

func (d *Discord) followUp(req *request) result {
	r, res := d.webhook(req)
	if res.refused() {
		return res
	}
	if r.capped && r.followUps == maxFollowUps {
		return refuse(http.StatusBadRequest, codeTooManyFollowUps, "This interaction has hit the maximum number of follow up messages")
	}
	m := d.messages[r.original]
	if m != nil && m.thinking {
		// It fills the placeholder, whose visibility stands.
		if !r.forced && (m.only != nil) != (req.payload.Flags&flagEphemeral != 0) {
			d.violate("a follow-up to %s takes the visibility of the deferral, not its own", r.what)
		}
		if req.payload.Flags&flagV2 != 0 {
			return invalid(findings{{"flags", "cannot make a deferred reply Components V2; only an edit can"}})
		}
		res = d.update(m, req.payload, true)
	} else {
		m, res = d.create(r.player.Channel, r, req.payload)
	}
	if res.refused() {
		return res
	}
	r.followUps++
	r.show(m)
	return success(m.json())
}

// channel finds the channel that a request names, if the bot can see it.
func (d *Discord) channel(req *request) (*Channel, result) {
	c := d.channels[req.PathValue("channel")]
	switch {
	case c == nil || c.gone():
		return nil, unknownChannel()
	case !c.visible():
		return nil, missingAccess()
	}
	return c, result{}
}

func (d *Discord) postMessage(req *request) result {
	c, res := d.channel(req)
	if res.refused() {
		return res
	}
	p := req.payload
	switch {
	case c.server != nil && !c.permissions().has(c.toSend()):
		return missingPermissions()
	case c.locked:
		return refuse(http.StatusForbidden, codeLocked, "Thread is locked")
	case p.Flags&flagEphemeral != 0:
		return invalid(findings{{"flags", "cannot make a channel message ephemeral"}})
	}
	if p.EnforceNonce && p.Nonce.text != "" {
		for _, m := range c.messages {
			if m.nonce == p.Nonce.text && d.now().Sub(m.created) < nonceLife {
				return success(m.json())
			}
		}
	}
	m, res := d.create(c, nil, p)
	if res.refused() {
		return res
	}
	m.nonce, c.archived = p.Nonce.text, false
	return success(m.json())
}

func (d *Discord) getMessage(req *request) result {
	c, res := d.channel(req)
	if res.refused() {
		return res
	}
	m := d.messages[req.PathValue("message")]
	switch {
	case c.server != nil && !c.permissions().has(ReadHistory):
		return missingAccess()
	case m == nil || m.channel != c || m.only != nil:
		return unknownMessage()
	}
	return success(m.json())
}

func (d *Discord) editMessage(req *request) result {
	c, res := d.channel(req)
	if res.refused() {
		return res
	}
	m := d.messages[req.PathValue("message")]
	if m == nil || m.channel != c || m.only != nil {
		return unknownMessage()
	}
	if m.author != d.self {
		return refuse(http.StatusForbidden, codeNotAuthor, "Cannot edit a message authored by another user")
	}
	if res := d.update(m, req.payload, false); res.refused() {
		return res
	}
	return success(m.json())
}
