package console

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

// parseCommand reads a slash command as Discord's client would: options by
// name, or bare in the first place that they fit. A final "?" asks for
// autocomplete.
func parseCommand(req *chat.Request, commands []chat.Command, typed []string) error {
	c, typed, err := findCommand(commands, strings.TrimPrefix(typed[0], "/"), typed[1:])
	if err != nil {
		return err
	}
	asking := len(typed) > 0 && strings.HasSuffix(typed[len(typed)-1], "?")
	if asking {
		typed = slices.Clone(typed)
		typed[len(typed)-1] = strings.TrimSuffix(typed[len(typed)-1], "?")
	}
	values := map[string]string{}
	var open chat.Option // the option that took the last word
	for _, word := range typed {
		name, rest, named := strings.Cut(word, ":")
		i := slices.IndexFunc(c.Options, func(o chat.Option) bool { return named && strings.EqualFold(o.Name, name) })
		switch {
		case i >= 0:
			open, values[c.Options[i].Name] = c.Options[i], rest
		case open.Name != "" && (values[open.Name] == "" || open.Autocomplete || open.MaxLength > 0):
			values[open.Name] = strings.TrimSpace(values[open.Name] + " " + word)
		default:
			if open = placeFor(c.Options, values, word); open.Name == "" {
				return words.Fail("terminal.noPlace", quoted(word), words.Text("Usage", usage(c)))
			}
			values[open.Name] = word
		}
	}
	req.Command, req.Options = c.Name, values
	if asking && open.Autocomplete {
		req.Kind, req.Focused = chat.Autocomplete, open.Name
		return nil
	}
	return tidyOptions(req, c)
}

// findCommand returns a command under its full name, and the words after that.
func findCommand(commands []chat.Command, name string, typed []string) (chat.Command, []string, error) {
	i := slices.IndexFunc(commands, func(c chat.Command) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return chat.Command{}, nil, words.Fail("terminal.noCommand", quoted("/"+name))
	}
	c := commands[i]
	if len(c.Subcommands) == 0 {
		return c, typed, nil
	}
	var usages []string
	for _, sub := range c.Subcommands {
		chosen := len(typed) > 0 && strings.EqualFold(sub.Name, typed[0])
		if sub.Name = c.Name + " " + sub.Name; chosen {
			return sub, typed[1:], nil
		}
		usages = append(usages, usage(sub))
	}
	return chat.Command{}, nil, words.Fail("terminal.try", words.Or("Usages", usages))
}

// placeFor returns the first empty option that a bare word suits, or failing
// that the first empty one, whose own check then names what is wrong.
func placeFor(options []chat.Option, values map[string]string, word string) chat.Option {
	empty := slices.DeleteFunc(slices.Clone(options), func(o chat.Option) bool {
		_, taken := values[o.Name]
		return taken
	})
	if len(empty) == 0 {
		return chat.Option{}
	}
	_, notNumber := strconv.Atoi(word)
	return empty[max(0, slices.IndexFunc(empty, func(o chat.Option) bool {
		return o.Required && o.Autocomplete || o.Type == chat.Integer && notNumber == nil ||
			slices.ContainsFunc(o.Choices, func(c chat.Choice) bool { return strings.EqualFold(c.Value, word) })
	}))]
}

// tidyOptions makes the checks that Discord makes before a bot sees a command.
func tidyOptions(req *chat.Request, c chat.Command) error {
	values := req.Options
	for _, o := range c.Options {
		value, given := values[o.Name]
		switch {
		case o.Required && value == "":
			return words.Fail("terminal.missing", words.Text("Option", o.Name), words.Text("Usage", usage(c)))
		case !given:
		case o.Type == chat.User || o.Type == chat.Channel || o.Type == chat.Role:
			name := strings.ToLower(strings.TrimLeft(value, "@#"))
			if !plainName.MatchString(name) {
				return words.Fail("terminal.nameRule")
			}
			values[o.Name] = name
			if o.Type == chat.User {
				req.People = map[string]chat.Person{name: {Name: "@" + name, Bot: name == botName}}
			}
		case o.Type == chat.Boolean:
			yes, err := strconv.ParseBool(value)
			if err != nil {
				return words.Fail("terminal.trueOrFalse", words.Text("Option", o.Name))
			}
			values[o.Name] = strconv.FormatBool(yes)
		}
	}
	return nil
}

func quoted(text string) words.Arg { return words.Text("Text", strconv.Quote(text)) }

func usage(c chat.Command) string {
	text := "/" + c.Name
	for _, o := range c.Options {
		if o.Required {
			text += " " + o.Name
		} else {
			text += " [" + o.Name + "]"
		}
	}
	return text
}
