package gateway

import (
	"strings"

	"github.com/goccy/go-json"
)

// dispatch tells the listener of an event, if it is one that the bot needs.
func (c *connection) dispatch(event string, data []byte) {
	switch event {
	case "INTERACTION_CREATE":
		c.to.Interaction(data)
	case "READY":
		c.begin(data)
	case "RESUMED":
		c.goOnline()
		c.log.Info("resumed")
	case "GUILD_CREATE", "GUILD_DELETE":
		var server struct {
			ID          string `json:"id"`
			Unavailable bool   `json:"unavailable"`
		}
		switch {
		case !c.read(event, data, &server):
		case event == "GUILD_CREATE":
			c.to.Joined(server.ID)
		case !server.Unavailable: // which would be an outage
			c.to.Left(server.ID)
		}
	}
}

func (c *connection) begin(data []byte) {
	var ready struct {
		ResumeURL string `json:"resume_gateway_url"`
		Servers   []struct {
			ID string `json:"id"`
		} `json:"guilds"`
	}
	if c.read("READY", data, &ready) {
		servers := make([]string, len(ready.Servers))
		for i, server := range ready.Servers {
			servers[i] = server.ID
		}
		c.to.Reset(c.id, servers)
	}
	c.url, c.known = resumeAt(c.url, ready.ResumeURL), true
	c.goOnline()
	c.log.Info("ready", "shards", c.id.Of, "servers", len(ready.Servers))
}

// resumeAt returns the address that Discord names, unless the token would go there with less protection.
func resumeAt(first, named string) string {
	if scheme, _, _ := strings.Cut(first, "://"); strings.HasPrefix(named, scheme+"://") {
		return named
	}
	return first
}

func (c *connection) goOnline() {
	if c.handshake.Stop(); !c.ready {
		c.ready = true
		c.online.Add(1)
	}
}

// read decodes an event, or logs why it could not.
func (c *connection) read(event string, data []byte, into any) bool {
	err := json.Unmarshal(data, into)
	if err != nil {
		c.log.Warn("dropped an event that could not be read", "event", event, "error", err)
	}
	return err == nil
}
