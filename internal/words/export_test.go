package words

import (
	"io/fs"
	"maps"

	"golang.org/x/text/language"
)

// ReadForms returns a file's texts by id and plural form. A plain entry has only "other".
func ReadForms(files fs.FS, name string) (map[ID]map[string]string, error) {
	entries, err := readEntries(files, name)
	all := map[ID]map[string]string{}
	for id, e := range entries {
		all[id] = map[string]string{}
		for name, form := range formNames {
			all[id][name] = e.forms[form]
		}
		all[id]["other"] = e.text
		maps.DeleteFunc(all[id], func(_, text string) bool { return text == "" })
	}
	return all, err
}

// FormOf names the plural form that a language takes for n.
func FormOf(code string, n int) string {
	v := Voice{tag: language.Make(code)}
	for name, form := range formNames {
		if form == v.form(n) {
			return name
		}
	}
	return ""
}
