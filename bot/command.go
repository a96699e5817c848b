package bot

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// A command is a slash command on the wire.
type command struct {
	ID               string            `json:"id,omitempty"`
	Name             string            `json:"name"`
	Description      string            `json:"description"`
	Descriptions     map[string]string `json:"description_localizations,omitempty"`
	Options          []option          `json:"options,omitempty"`
	Permissions      string            `json:"default_member_permissions,omitempty"`
	Contexts         []setting         `json:"contexts,omitempty"`
	IntegrationTypes []install         `json:"integration_types,omitempty"`
}

type option struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Descriptions map[string]string                      `json:"description_localizations,omitempty"`
	Required     bool                                   `json:"required,omitempty"`
	Choices      []choice                               `json:"choices,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	Options      []option                               `json:"options,omitempty"`
	ChannelTypes []discordgo.ChannelType                `json:"channel_types,omitempty"`
	Min          *float64                               `json:"min_value,omitempty"`
	Max          *float64                               `json:"max_value,omitempty"`
	MaxLength    int                                    `json:"max_length,omitempty"`
}

// commandsOf returns cmds as they should be registered.
func (b *Bot) commandsOf(app *application, cmds []chat.Command) []command {
	installs := slices.DeleteFunc([]install{toServer, toUser}, func(kind install) bool { return !app.allows(kind) })
	list := make([]command, len(cmds))
	for i, c := range cmds {
		out := command{Name: c.Name, Description: c.Description, Descriptions: localize(c.Description, c.Translated), Options: optionsOf(c)}
		if c.ManagerOnly {
			out.Permissions = strconv.Itoa(discordgo.PermissionManageServer)
		}
		switch {
		case b.cfg.GuildID != "": // only global commands say where they work
		case c.ManagerOnly:
			out.IntegrationTypes, out.Contexts = installs, []setting{inServer}
		case app.allows(toUser):
			out.IntegrationTypes, out.Contexts = installs, []setting{inServer, inBotDM, inSharedDM}
		default:
			out.IntegrationTypes, out.Contexts = installs, []setting{inServer, inBotDM}
		}
		list[i] = out
	}
	return list
}

func optionsOf(c chat.Command) []option {
	var list []option
	for _, sub := range c.Subcommands {
		o := option{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub.Name,
			Description: sub.Description, Descriptions: localize(sub.Description, sub.Translated), Options: optionsOf(sub),
		}
		if len(sub.Subcommands) > 0 {
			o.Type = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		list = append(list, o)
	}
	for _, in := range c.Options {
		o := option{
			Name: in.Name, Description: in.Description, Descriptions: localize(in.Description, in.Translated), Required: in.Required,
			Autocomplete: in.Autocomplete, Choices: choicesOf(in.Choices, in.Type == chat.Integer),
		}
		switch in.Type {
		case chat.String:
			o.Type, o.MaxLength = discordgo.ApplicationCommandOptionString, in.MaxLength
		case chat.Integer:
			o.Type = discordgo.ApplicationCommandOptionInteger
			if in.Max != 0 {
				o.Min, o.Max = new(float64(in.Min)), new(float64(in.Max))
			}
		case chat.Boolean:
			o.Type = discordgo.ApplicationCommandOptionBoolean
		case chat.User:
			o.Type = discordgo.ApplicationCommandOptionUser
		case chat.Role:
			o.Type = discordgo.ApplicationCommandOptionRole
		case chat.Channel:
			o.Type = discordgo.ApplicationCommandOptionChannel
			o.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
		}
		list = append(list, o)
	}
	return list
}

// sameCommands reports whether have holds just the commands of want, in any order.
func sameCommands(have, want []command) bool {
	for _, w := range want {
		if !slices.ContainsFunc(have, func(h command) bool {
			h.ID = ""
			slices.Sort(h.Contexts)
			slices.Sort(h.IntegrationTypes)
			if w.Contexts == nil { // in a server they mean nothing
				h.Contexts, h.IntegrationTypes = nil, nil
			}
			return h.Name == w.Name && bytes.Equal(rest.Encode(h).Data, rest.Encode(w).Data)
		}) {
			return false
		}
	}
	return len(have) == len(want)
}

// A choice is a value on offer.
type choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value choiceValue       `json:"value"`
}

// A choiceValue is a JSON string, or a number for an integer option. It is held
// decoded, as Discord may escape a string in another way than it was sent.
type choiceValue struct {
	text   string
	number bool
}

// MarshalJSON writes the string or the number.
func (v choiceValue) MarshalJSON() ([]byte, error) {
	if v.number {
		return []byte(v.text), nil
	}
	return json.Marshal(v.text)
}

// UnmarshalJSON reads a string or a number.
func (v *choiceValue) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &v.text)
	}
	*v = choiceValue{string(data), true}
	return nil
}

func choicesOf(choices []chat.Choice, integer bool) []choice {
	list := make([]choice, len(choices))
	for i, c := range choices {
		list[i] = choice{c.Name, localize(c.Name, c.Translated), choiceValue{text: c.Value}}
		if n, err := strconv.ParseInt(c.Value, 10, 64); integer && err == nil {
			list[i].Value = choiceValue{strconv.FormatInt(n, 10), true}
		}
	}
	return list
}
