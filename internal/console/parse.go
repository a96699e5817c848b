package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/chat"
)

// parseCommand reads a slash command as Discord's client would: options by
// name, or bare in the first place that they fit. A final "?" asks for
// autocomplete.
func parseCommand(req *chat.Request, commands []chat.Command, words []string) error {
	c, words, err := findCommand(commands, strings.TrimPrefix(words[0], "/"), words[1:])
	if err != nil {
		return err
	}
	asking := len(words) > 0 && strings.HasSuffix(words[len(words)-1], "?")
	if asking {
		words = slices.Clone(words)
		words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], "?")
	}
	values := map[string]string{}
	var open chat.Option // the option that took the last word
	for _, word := range words {
		name, rest, named := strings.Cut(word, ":")
		i := slices.IndexFunc(c.Options, func(o chat.Option) bool { return named && strings.EqualFold(o.Name, name) })
		switch {
		case i >= 0:
			open, values[c.Options[i].Name] = c.Options[i], rest
		case open.Name != "" && (values[open.Name] == "" || open.Autocomplete):
			values[open.Name] = strings.TrimSpace(values[open.Name] + " " + word)
		default:
			if open = placeFor(c.Options, values, word); open.Name == "" {
				return fmt.Errorf("there is no place for %q in %s", word, usage(c))
			}
			values[open.Name] = word
		}
	}
	req.Command, req.Options = c.Name, values
	if asking && open.Autocomplete {
		req.Kind, req.Focused = chat.Autocomplete, open.Name
		return nil
	}
	return tidyOptions(c, values)
}

// findCommand returns a command under its full name, and the words after that.
func findCommand(commands []chat.Command, name string, words []string) (chat.Command, []string, error) {
	i := slices.IndexFunc(commands, func(c chat.Command) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return chat.Command{}, nil, fmt.Errorf("there is no command %q; /help lists them", "/"+name)
	}
	c := commands[i]
	if len(c.Subcommands) == 0 {
		return c, words, nil
	}
	var usages []string
	for _, sub := range c.Subcommands {
		chosen := len(words) > 0 && strings.EqualFold(sub.Name, words[0])
		if sub.Name = c.Name + " " + sub.Name; chosen {
			return sub, words[1:], nil
		}
		usages = append(usages, usage(sub))
	}
	return chat.Command{}, nil, fmt.Errorf("try %s", strings.Join(usages, " or "))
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
func tidyOptions(c chat.Command, values map[string]string) error {
	for _, o := range c.Options {
		value, given := values[o.Name]
		switch {
		case o.Required && value == "":
			return fmt.Errorf("%s is missing: %s", o.Name, usage(c))
		case !given:
		case o.Type == chat.User || o.Type == chat.Channel:
			if values[o.Name] = strings.ToLower(strings.TrimLeft(value, "@#")); !plainName.MatchString(values[o.Name]) {
				return fmt.Errorf("%s: %s", o.Name, nameRule)
			}
		case o.Type == chat.Boolean:
			yes, err := strconv.ParseBool(value)
			if err != nil {
				return fmt.Errorf("%s must be true or false", o.Name)
			}
			values[o.Name] = strconv.FormatBool(yes)
		}
	}
	return nil
}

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
