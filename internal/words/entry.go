package words

import (
	"fmt"
	"io/fs"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
)

// An entry is one text of the catalogue.
type entry struct {
	text  string                 // the only form, or the one that CLDR calls "other"
	forms map[plural.Form]string // every form, if it has several
}

var formNames = map[string]plural.Form{
	"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many, "other": plural.Other,
}

// UnmarshalTOML reads a text, or a table of texts by plural form.
func (e *entry) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case string:
		e.text = value
	case map[string]any:
		e.forms = map[plural.Form]string{}
		for name, text := range value {
			form, known := formNames[name]
			text, isText := text.(string)
			if !known || !isText {
				return fmt.Errorf("%s is not a plural form with a text", name)
			}
			e.forms[form] = text
		}
		e.text = e.forms[plural.Other]
	default:
		return fmt.Errorf("%v is not a text", value)
	}
	return nil
}

// readEntries reads one language's file.
func readEntries(files fs.FS, name string) (map[ID]entry, error) {
	var sections map[string]map[string]entry
	if _, err := toml.DecodeFS(files, name, &sections); err != nil {
		return nil, err
	}
	entries := map[ID]entry{}
	for section, all := range sections {
		for key, e := range all {
			entries[ID(section+"."+key)] = e
		}
	}
	return entries, nil
}
