package bot

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

// translate turns an interaction into a request, and says whether the option
// being typed is an integer. It fails on one that is incomplete, as discordgo
// delivers those that it could not decode, or of a kind that the bot never asks for.
func translate(i *discordgo.Interaction) (req chat.Request, integer, ok bool) {
	if i == nil || i.Token == "" {
		return req, false, false
	}
	at, err := discordgo.SnowflakeTimestamp(i.ID)
	user := i.User
	if i.Member != nil {
		user = i.Member.User
		req.Moderator = grants(i.Member.Permissions, discordgo.PermissionManageMessages)
		req.Manager = grants(i.Member.Permissions, discordgo.PermissionManageServer)
	}
	if err != nil || user == nil {
		return req, false, false
	}
	req.ID, req.Time = i.ID, at
	req.Server, req.Channel, req.User = i.GuildID, i.ChannelID, user.ID
	req.CanAttach = i.GuildID == "" || grants(i.AppPermissions, discordgo.PermissionAttachFiles)

	switch data := i.Data.(type) {
	case discordgo.MessageComponentInteractionData:
		if i.Message == nil {
			return req, false, false
		}
		req.Kind, req.Control, req.Message = chat.Press, data.CustomID, i.Message.ID
		req.MessagePrivate = i.Message.Flags&discordgo.MessageFlagsEphemeral != 0
		return req, false, true
	case discordgo.ApplicationCommandInteractionData:
		if i.Type == discordgo.InteractionApplicationCommandAutocomplete {
			req.Kind = chat.Autocomplete
		}
		req.Command, req.Options = data.Name, map[string]string{}
		integer = addOptions(&req, data.Options)
		return req, integer, true
	}
	return req, false, false
}

func grants(permissions, wanted int64) bool {
	return permissions&(wanted|discordgo.PermissionAdministrator) != 0
}

// addOptions flattens subcommands into req.Command and values into req.Options.
func addOptions(req *chat.Request, options []*discordgo.ApplicationCommandInteractionDataOption) (integerFocused bool) {
	for _, o := range options {
		if o == nil {
			continue
		}
		if o.Type == discordgo.ApplicationCommandOptionSubCommand || o.Type == discordgo.ApplicationCommandOptionSubCommandGroup {
			req.Command += " " + o.Name
			return addOptions(req, o.Options)
		}
		// Go by the value, not the type: an integer being typed comes as a string.
		switch v := o.Value.(type) {
		case string:
			req.Options[o.Name] = v
		case float64:
			req.Options[o.Name] = strconv.FormatFloat(v, 'f', -1, 64)
		case bool:
			req.Options[o.Name] = strconv.FormatBool(v)
		}
		if o.Focused {
			req.Focused, integerFocused = o.Name, o.Type == discordgo.ApplicationCommandOptionInteger
		}
	}
	return integerFocused
}
