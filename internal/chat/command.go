package chat

// A Command describes a slash command, or a subcommand of one.
type Command struct {
	Name        string
	Description string
	Translated  map[string]string // the description, by the catalogue's language
	Options     []Option          // required ones first
	Subcommands []Command         // in place of options
	ManagerOnly bool              // hidden from those without Manage Server
}

// OptionType is the type of an option's value.
type OptionType int

// The types of option.
const (
	String OptionType = iota
	Integer
	Boolean
	User
	Channel // a text or announcement channel
	Role
)

// An Option is a parameter of a command.
type Option struct {
	Name         string
	Description  string
	Translated   map[string]string // the description, by the catalogue's language
	Type         OptionType
	Required     bool
	Choices      []Choice // for an Integer, values are in decimal
	Autocomplete bool
	Min, Max     int // an Integer's bounds, if Max is not 0
	MaxLength    int // a String's, if not 0
}

// A Choice is a value offered for an option.
type Choice struct {
	Name, Value string
	Translated  map[string]string // the name, by the catalogue's language
}
