package fakediscord

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
)

// The types of command option.
const (
	optSubcommand = 1 + iota
	optGroup
	optString
	optInteger
	optBoolean
	optUser
	optChannel
	optRole
	_ // mentionable
	optNumber
	optAttachment
)

const maxInteger = 1<<53 - 1

type command struct {
	ID               string       `json:"id"`
	Type             int          `json:"type"`
	Handler          int          `json:"handler,omitempty"` // of an Entry Point command
	Name             string       `json:"name"`
	Description      string       `json:"description"`
	Descriptions     translations `json:"description_localizations"`
	Options          []option     `json:"options,omitempty"`
	Permissions      *string      `json:"default_member_permissions"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types,omitempty"`
}

type option struct {
	Type         int          `json:"type"`
	Name         string       `json:"name"`
	Description  string       `json:"description"`
	Descriptions translations `json:"description_localizations,omitempty"`
	Required     bool         `json:"required,omitempty"`
	Choices      []choice     `json:"choices,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	Options      []option     `json:"options,omitempty"`
	ChannelTypes []int        `json:"channel_types,omitempty"`
	Min          *float64     `json:"min_value,omitempty"`
	Max          *float64     `json:"max_value,omitempty"`
	MaxLength    *int         `json:"max_length,omitempty"`
}

type choice struct {
	Name  string       `json:"name"`
	Value scalar       `json:"value"`
	Names translations `json:"name_localizations,omitempty"`
}

// A scalar is a JSON string, or a bare number or boolean.
type scalar struct {
	text string
	bare bool
}

func (s scalar) MarshalJSON() ([]byte, error) {
	if s.bare {
		return []byte(s.text), nil
	}
	return json.Marshal(s.text)
}

func (s *scalar) UnmarshalJSON(b []byte) error {
	if b[0] == '"' || b[0] == 'n' {
		return json.Unmarshal(b, &s.text)
	}
	*s = scalar{string(b), true}
	return nil
}

// CheckCommands returns every reason why Discord would refuse to register cmds, or nil.
func CheckCommands(cmds []chat.Command) error {
	var f findings
	var list []command
	for _, c := range cmds {
		list = append(list, command{Name: c.Name, Description: c.Description, Descriptions: translationsOf(c.Translated), Options: optionsOf(c)})
		for _, sub := range c.Subcommands {
			if sub.ManagerOnly {
				f.add(c.Name+"."+sub.Name, "cannot have permissions: only a top-level command can")
			}
		}
	}
	f.commands(list)
	return f.err()
}

// CheckChoices returns every reason why Discord would refuse choices as the
// autocomplete result for a string option, or nil.
func CheckChoices(choices []chat.Choice) error {
	var f findings
	f.choices(choicesOf(choices, chat.String), optString)
	return f.err()
}

func optionsOf(c chat.Command) []option {
	var list []option
	for _, sub := range c.Subcommands {
		o := option{Type: optSubcommand, Name: sub.Name, Description: sub.Description, Descriptions: translationsOf(sub.Translated), Options: optionsOf(sub)}
		if len(sub.Subcommands) > 0 {
			o.Type = optGroup
		}
		list = append(list, o)
	}
	types := map[chat.OptionType]int{
		chat.String: optString, chat.Integer: optInteger, chat.Boolean: optBoolean, chat.User: optUser, chat.Channel: optChannel, chat.Role: optRole,
	}
	for _, in := range c.Options {
		o := option{
			Type: types[in.Type], Name: in.Name, Description: in.Description, Descriptions: translationsOf(in.Translated),
			Required: in.Required, Autocomplete: in.Autocomplete, Choices: choicesOf(in.Choices, in.Type),
		}
		if in.Max != 0 {
			o.Min, o.Max = new(float64(in.Min)), new(float64(in.Max))
		}
		if in.MaxLength != 0 {
			o.MaxLength = &in.MaxLength
		}
		list = append(list, o)
	}
	return list
}

func choicesOf(choices []chat.Choice, t chat.OptionType) []choice {
	var list []choice
	for _, c := range choices {
		list = append(list, choice{c.Name, scalar{c.Value, t == chat.Integer}, translationsOf(c.Translated)})
	}
	return list
}

func (f *findings) commands(list []command) {
	f.count("commands", len(list), 0, 100, "commands")
	names := map[string]bool{}
	for i, c := range list {
		f.under("commands", i, func() {
			size := f.name(c.Name, names) + f.translated("description", c.Description, c.Descriptions) + f.options(c.Options, 0)
			f.count("size", size, 0, 8000, "characters")
			if c.Permissions != nil {
				if _, err := strconv.ParseUint(*c.Permissions, 10, 64); err != nil {
					f.add("default_member_permissions", "must be a decimal bit set")
				}
			}
		})
	}
}

var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

// name checks a name, and returns its length.
func (f *findings) name(name string, siblings map[string]bool) int {
	if !namePattern.MatchString(name) || name != strings.ToLower(name) {
		f.add("name", "%q must be 1 to 32 lower-case letters, digits, dashes or underscores", name)
	}
	if siblings[name] {
		f.add("name", "%q is used twice", name)
	}
	siblings[name] = true
	return len([]rune(name))
}

// options checks the options under a parent of the given type (0 for a
// command), and returns the characters that they count for.
func (f *findings) options(list []option, parent int) (size int) {
	f.count("options", len(list), 0, 25, "options")
	names := map[string]bool{}
	for i, o := range list {
		f.under("options", i, func() {
			size += f.name(o.Name, names) + f.translated("description", o.Description, o.Descriptions)
			size += f.choices(o.Choices, o.Type) + f.options(o.Options, o.Type)
			nests := o.Type <= optGroup
			switch {
			case o.Type < optSubcommand || o.Type > optAttachment:
				f.add("type", "is unknown")
			case parent > optGroup, parent == optGroup && o.Type != optSubcommand, parent == optSubcommand && nests:
				f.add("type", "cannot nest here: the deepest shape is command, group, subcommand")
			case nests != (list[0].Type <= optGroup):
				f.add("type", "mixes subcommands with plain options")
			case nests && o.Required:
				f.add("required", "cannot be set on a subcommand")
			case o.Required && i > 0 && !list[i-1].Required:
				f.add("required", "options must come before optional ones")
			}
			f.bounds(o)
		})
	}
	return size
}

func (f *findings) bounds(o option) {
	numeric := o.Type == optInteger || o.Type == optNumber
	if o.Autocomplete && len(o.Choices) > 0 {
		f.add("autocomplete", "cannot go with choices")
	}
	if (o.Autocomplete || len(o.Choices) > 0) && !numeric && o.Type != optString {
		f.add("type", "takes neither choices nor autocomplete")
	}
	if (o.Min != nil || o.Max != nil) && !numeric || o.MaxLength != nil && o.Type != optString {
		f.add("type", "does not take these bounds")
	}
	if max(math.Abs(value(o.Min)), math.Abs(value(o.Max))) > maxInteger || o.Min != nil && o.Max != nil && *o.Min > *o.Max {
		f.add("max_value", "must be at least min_value, and both within 2^53-1 of zero")
	}
	if o.MaxLength != nil {
		f.count("max_length", *o.MaxLength, 1, 6000, "characters")
	}
}

func (f *findings) choices(list []choice, optionType int) (size int) {
	f.count("choices", len(list), 0, 25, "choices")
	for i, c := range list {
		f.under("choices", i, func() {
			size += f.translated("name", c.Name, c.Names) + f.text("value", c.Value.text, 0, 100)
			n, err := strconv.ParseInt(c.Value.text, 10, 64)
			if c.Value.bare == (optionType == optString) || optionType == optInteger && (err != nil || n > maxInteger || n < -maxInteger) {
				f.add("value", "%q is not of the option's type", c.Value.text)
			}
		})
	}
	return size
}
