package bot

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"leapfrog/internal/names"
)

// An interaction holds only the fields that the bot uses, so that no other can
// make it unreadable. Discord sends a whole board back with each click, and this
// JSON library passes over it in a tenth of the standard one's time.
type interaction struct {
	ID    string                    `json:"id"`
	Type  discordgo.InteractionType `json:"type"`
	Token string                    `json:"token"`
	Data  struct {
		Name     string          `json:"name"`
		Options  []argument      `json:"options"`
		Resolved json.RawMessage `json:"resolved"`
		Control  string          `json:"custom_id"`
	} `json:"data"`
	Message struct {
		ID    string      `json:"id"`
		Flags json.Number `json:"flags"`
	} `json:"message"`

	Server       string  `json:"guild_id"`
	ServerLocale label   `json:"guild_locale"`
	FileLimit    int     `json:"attachment_size_limit"`
	ChannelID    string  `json:"channel_id"`
	Channel      channel `json:"channel"`
	Context      setting `json:"context"`
	// Owners has an entry for each install that the interaction rests on.
	Owners struct {
		Server json.RawMessage `json:"0"`
		User   json.RawMessage `json:"1"`
	} `json:"authorizing_integration_owners"`
	AppPermissions *permissions `json:"app_permissions"`

	Member member `json:"member"` // in a server
	User   user   `json:"user"`   // in a DM
	Locale label  `json:"locale"`
}

// A setting is a kind of place for a command: Discord's "interaction context".
type setting int

const (
	inServer   setting = 0
	inBotDM    setting = 1
	inSharedDM setting = 2
)

// An argument is an option's value, or a subcommand with its own.
type argument struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []argument                             `json:"options"`
}

type channel struct {
	ID     string                `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Thread struct {
		Locked bool `json:"locked"`
	} `json:"thread_metadata"`
	AppPermissions *permissions `json:"app_permissions"` // where an option names it
}

type member struct {
	User        user         `json:"user"`
	Nick        label        `json:"nick"`
	Permissions *permissions `json:"permissions"`
}

type user struct {
	ID         string `json:"id"`
	Username   label  `json:"username"`
	GlobalName label  `json:"global_name"`
}

// name returns what the member is called here.
func (m member) name() string {
	return names.First(string(m.Nick), string(m.User.GlobalName), string(m.User.Username))
}

// A label is a string that the bot can do without. Any other value reads as empty.
type label string

// UnmarshalJSON never fails.
func (l *label) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(data, (*string)(l))
	return nil
}

// decode reads an interaction. With an error, it holds its id if that could be read.
func decode(data []byte) (*interaction, error) {
	in := new(interaction)
	if err := json.Unmarshal(data, in); err != nil {
		var id object
		_ = json.Unmarshal(data, &id)
		return &interaction{ID: id.ID}, err
	}
	in.ChannelID = cmp.Or(in.ChannelID, in.Channel.ID)
	if in.Member.User.ID == "" {
		in.Member.User = in.User
	}
	return in, nil
}

// check says why the bot cannot answer the interaction, if so.
func (in *interaction) check() error {
	pressed := in.Type == discordgo.InteractionMessageComponent
	switch {
	case !pressed && in.Type != discordgo.InteractionApplicationCommand && in.Type != discordgo.InteractionApplicationCommandAutocomplete:
		return fmt.Errorf("the bot never asks for one of type %d", in.Type)
	case !isID(in.ID):
		return errors.New("it has no id")
	case in.Token == "":
		return errors.New("it has no token")
	case in.Member.User.ID == "":
		return errors.New("it names no user")
	case pressed && (in.Message.ID == "" || in.Data.Control == ""):
		return errors.New("it names no message, or no button")
	case !pressed && in.Data.Name == "":
		return errors.New("it names no command")
	}
	return nil
}

// ephemeral reports whether a message's flags make it private.
func ephemeral(flags json.Number) bool {
	bits, _ := flags.Int64() // none, if it has no flags
	return bits&int64(discordgo.MessageFlagsEphemeral) != 0
}
