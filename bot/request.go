package bot

import (
	"encoding/json"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

// request returns what a checked interaction says by itself; [dispatcher.locate] adds
// what the bot can reach. It also says whether the option being typed is an integer.
func (in *interaction) request() (req chat.Request, integer bool) {
	at, _ := discordgo.SnowflakeTimestamp(in.ID)
	req = chat.Request{
		ID: in.ID, Time: at, Token: in.Token, Expires: at.Add(tokenLife),
		Server: in.Server, Channel: in.ChannelID, User: in.Member.User.ID, Name: in.Member.name(),
		Locale: string(in.Locale), ServerLocale: string(in.ServerLocale), FileLimit: in.FileLimit,
		SharedDM: in.Context == inSharedDM || in.Channel.Type == discordgo.ChannelTypeGroupDM,
	}
	if held := in.Member.Permissions; held != nil {
		req.Moderator = held.grant(discordgo.PermissionManageMessages)
		req.Manager = held.grant(discordgo.PermissionManageServer)
		req.ForcedPrivate = in.userInstallAlone() && !held.grant(in.Channel.toSend()|useExternalApps)
	}
	switch in.Type {
	case discordgo.InteractionMessageComponent:
		req.Kind, req.Control = chat.Press, in.Data.Control
		req.Message, req.MessagePrivate = in.Message.ID, ephemeral(in.Message.Flags)
		return req, false
	case discordgo.InteractionApplicationCommandAutocomplete:
		req.Kind = chat.Autocomplete
	}
	req.Command, req.Options = in.Data.Name, map[string]string{}
	integer = addOptions(&req, in.Data.Options)
	return req, integer
}

// userInstallAlone reports whether the interaction rests on no server's install.
func (in *interaction) userInstallAlone() bool {
	return in.Owners.Server == nil && in.Owners.User != nil
}

// addOptions flattens subcommands into req.Command and values into req.Options.
func addOptions(req *chat.Request, options []argument) (integerFocused bool) {
	for _, o := range options {
		if o.Type == discordgo.ApplicationCommandOptionSubCommand || o.Type == discordgo.ApplicationCommandOptionSubCommandGroup {
			req.Command += " " + o.Name
			return addOptions(req, o.Options)
		}
		if text, ok := o.text(); ok {
			req.Options[o.Name] = text
		}
		if o.Focused {
			req.Focused, integerFocused = o.Name, o.Type == discordgo.ApplicationCommandOptionInteger
		}
	}
	return integerFocused
}

// text goes by the value, not the type: an integer being typed comes as a string.
func (a argument) text() (text string, ok bool) {
	raw := string(a.Value)
	if raw == "true" || raw == "false" {
		return raw, true
	}
	if n, err := strconv.ParseFloat(raw, 64); err == nil {
		return strconv.FormatFloat(n, 'f', -1, 64), true
	}
	err := json.Unmarshal(a.Value, &text)
	return text, err == nil && raw != "null"
}

// named describes, by id, what a command's options name.
type named struct {
	Users map[string]struct {
		user
		Bot bool `json:"bot"`
	} `json:"users"`
	Members map[string]struct {
		Nick label `json:"nick"`
	} `json:"members"`
	Channels map[string]channel `json:"channels"`
	Roles    map[string]struct {
		Mentionable bool `json:"mentionable"`
	} `json:"roles"`
}

// addNamed fills in what req says of the users, channels and roles that its options name.
func (in *interaction) addNamed(req *chat.Request, n named) {
	for id, u := range n.Users {
		m, here := n.Members[id]
		// Discord promises members only to an application that the server has added.
		absent := !here && in.Server != "" && !in.userInstallAlone()
		put(&req.People, id, chat.Person{Name: member{User: u.user, Nick: m.Nick}.name(), Bot: u.Bot, Absent: absent})
	}
	for id, c := range n.Channels {
		if req.Guest || !c.openTo(c.AppPermissions) || id == req.Channel && req.CannotPost {
			put(&req.Closed, id, true)
		}
	}
	for id, r := range n.Roles {
		if !r.Mentionable && !in.AppPermissions.mayGrant(discordgo.PermissionMentionEveryone) {
			put(&req.Unpingable, id, true)
		}
	}
}

// put adds to a map that is nil while it is empty.
func put[V any](m *map[string]V, key string, v V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = v
}
