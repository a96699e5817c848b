package words_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/words"
)

// TestLanguages lists what a translator has to mend. For German alone:
//
//	go test ./internal/words -run Languages/de
func TestLanguages(t *testing.T) {
	for _, code := range words.BuiltIn().Languages() {
		t.Run(code, func(t *testing.T) {
			if faults := checkLanguage(os.DirFS("."), code); len(faults) > 0 {
				t.Errorf("%d to mend:\n%s", len(faults), strings.Join(faults, "\n"))
			}
		})
	}
}

// An entry holds its texts by plural form. A plain entry has only "other".
type entry map[string]string

type entries map[string]entry

func readEntries(files fs.FS, code string) (entries, error) {
	name := "catalogue/" + code + ".toml"
	file, err := words.ReadForms(files, name)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", name, err)
	}
	all := entries{}
	for id, forms := range file {
		all[string(id)] = forms
	}
	return all, nil
}

func (e entry) plural() bool { return len(e) > 1 || len(e) == 1 && e["other"] == "" }

// shows lists the arguments that stand in any form of e.
func (e entry) shows() []string {
	return found(argumentPattern, strings.Join(slices.Collect(maps.Values(e)), " "))
}

// needs lists the arguments that the code must pass.
func (e entry) needs() []string {
	if e.plural() {
		return append([]string{"Count"}, without(e.shows(), []string{"Count"})...)
	}
	return e.shows()
}

var (
	argumentPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)
	commandPattern  = regexp.MustCompile(`(?:^|[^\p{Latin}\d/}_])(/[a-z]+)`) // but not "and/or"
)

// found lists what the pattern's group matches in text, each once, sorted.
func found(pattern *regexp.Regexp, text string) []string {
	var all []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func without(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(s string) bool { return slices.Contains(those, s) })
}

// plurals holds, for each form that a language has for whole numbers, the first
// few numbers that take it.
type plurals map[string][]int

func pluralsOf(code string) plurals {
	forms := plurals{}
	for n := range 200 {
		if form := words.FormOf(code, n); len(forms[form]) < 4 {
			forms[form] = append(forms[form], n)
		}
	}
	return forms
}

// checkLanguage lists the faults of a language, sorted by entry.
func checkLanguage(files fs.FS, code string) (faults []string) {
	english, _ := readEntries(files, "en")
	all, err := readEntries(files, code)
	if err != nil {
		return []string{err.Error()}
	}
	forms := pluralsOf(code)
	for id, model := range english {
		e, ok := all[id]
		if !ok && section(id) == "render" { // the library's own English
			continue
		}
		if !ok || len(e) == 0 {
			faults = append(faults, fmt.Sprintf("%s: missing; the English is %q", id, model["other"]))
			continue
		}
		for _, fault := range forms.check(e, model) {
			faults = append(faults, id+": "+fault)
		}
		for form, text := range e {
			for _, label := range missingButtons(text, model, english, all) {
				faults = append(faults, fmt.Sprintf("%s: does not name the button **%s**", id, label))
			}
			where := id
			if e.plural() {
				where += "." + form
			}
			for _, fault := range slices.Concat(forms.checkArguments(form, text, model), checkMarkup(form, text, model)) {
				faults = append(faults, where+": "+fault)
			}
		}
	}
	for id := range all {
		if english[id] == nil {
			faults = append(faults, id+": English has no such entry; remove or rename it")
		}
	}
	slices.Sort(faults)
	return faults
}

var boldPattern = regexp.MustCompile(`\*\*(.+?)\*\*`)

// missingButtons lists the labels of the buttons that the English names in bold, and text does not.
func missingButtons(text string, model entry, english, all entries) (missing []string) {
	for _, name := range found(boldPattern, model["other"]) {
		var labels []string // two buttons may share one in English
		for id, button := range english {
			if section(id) == "button" && button["other"] == name {
				labels = append(labels, all[id]["other"])
			}
		}
		if labels != nil && len(without(labels, found(boldPattern, text))) == len(labels) {
			missing = append(missing, slices.Min(labels))
		}
	}
	return missing
}

// check finds the plural forms that e lacks, and those that could never be shown.
func (p plurals) check(e, model entry) (faults []string) {
	if !slices.Contains(model.needs(), "Count") {
		if e.plural() {
			faults = append(faults, "has plural forms, but no count; write one plain text")
		}
		return faults
	}
	for form, numbers := range p {
		if e[form] == "" && (e.plural() || model.plural()) {
			faults = append(faults, fmt.Sprintf("needs the form %q, for counts such as %v", form, numbers))
		}
	}
	for form := range e {
		if p[form] == nil && form != "other" {
			faults = append(faults, fmt.Sprintf("this language has no form %q; remove it", form))
		}
	}
	return faults
}

func (p plurals) checkArguments(form, text string, model entry) (faults []string) {
	has, must := found(argumentPattern, text), model.shows()
	if form == "one" && slices.Equal(p[form], []int{1}) {
		must = without(must, []string{"Count"})
	}
	for _, name := range without(must, has) {
		fault := fmt.Sprintf("lacks {{.%s}}", name)
		if name == "Count" && form == "one" {
			fault += fmt.Sprintf(", as this form is for counts such as %v", p[form])
		}
		faults = append(faults, fault)
	}
	for _, name := range without(has, model.needs()) {
		faults = append(faults, fmt.Sprintf("has {{.%s}}, which the English does not", name))
	}
	if rest := argumentPattern.ReplaceAllString(text, ""); strings.Contains(rest, "{{") || strings.Contains(rest, "}}") {
		faults = append(faults, "has braces that are not written as {{.Name}}")
	}
	return faults
}

func checkMarkup(form, text string, model entry) (faults []string) {
	english := model["other"]
	if form == "one" && model.plural() && strings.Count(text, "**") == strings.Count(model[form], "**") {
		english = model[form] // which may have no count to put in bold
	}
	for _, mark := range []string{"**", "`"} {
		got, want := strings.Count(text, mark), strings.Count(english, mark)
		if got != want {
			faults = append(faults, fmt.Sprintf("has %d of %s, where the English has %d", got, mark, want))
		} else if got%2 != 0 {
			faults = append(faults, fmt.Sprintf("has a %s that is never closed", mark))
		}
	}
	if got, want := found(commandPattern, text), found(commandPattern, english); !slices.Equal(got, want) {
		faults = append(faults, fmt.Sprintf("names the commands %v, where the English names %v", got, want))
	}
	return faults
}

func TestEachFaultOfATranslationIsFound(t *testing.T) {
	const (
		english = "[t]\nmoves = { one = 'one move', other = '{{.Count}} moves' }\ntip = '**{{.Who}}**, try `/hint`'"
		tip     = "\ntip = '`/hint`、**{{.Who}}** groß/klein'"
	)
	for _, c := range []struct {
		code, text string
		want       []string
	}{
		{"de", "moves = { one = 'ein Zug', other = '{{.Count}} Züge' }" + tip, nil},
		{"ja", "moves = '{{.Count}}手'" + tip, nil},
		{"ru", "moves = { one = '{{.Count}} ход', few = '{{.Count}} хода', many = '{{.Count}} ходов' }" + tip, nil},
		{"ja", "moves = { one = '{{.Count}}手', other = '{{.Count}}手' }" + tip, []string{`t.moves: this language has no form "one"; remove it`}},
		{"ru", "moves = { one = 'ход', many = '{{.Count}} ходов' }" + tip, []string{
			"t.moves.one: lacks {{.Count}}, as this form is for counts such as [1 21 31 41]",
			`t.moves: needs the form "few", for counts such as [2 3 4 22]`,
		}},
		{"fr", "moves = { one = 'un coup', other = '{{.Count}} coups' }" + tip, []string{
			"t.moves.one: lacks {{.Count}}, as this form is for counts such as [0 1]",
		}},
		{"de", "zug = 'Zug'\ntip = '**{{.Wer}}, {{ .Who }} `/tipp`'", []string{
			`t.moves: missing; the English is "{{.Count}} moves"`,
			"t.tip: has 1 of **, where the English has 2",
			"t.tip: has braces that are not written as {{.Name}}",
			"t.tip: has {{.Wer}}, which the English does not",
			"t.tip: lacks {{.Who}}",
			"t.tip: names the commands [/tipp], where the English names [/hint]",
			"t.zug: English has no such entry; remove or rename it",
		}},
	} {
		files := fstest.MapFS{"catalogue/en.toml": {Data: []byte(english)}, "catalogue/" + c.code + ".toml": {Data: []byte("[t]\n" + c.text)}}
		if diff := cmp.Diff(c.want, checkLanguage(files, c.code)); diff != "" {
			t.Errorf("%s: %s\n(-want +got)\n%s", c.code, c.text, diff)
		}
	}
}

func TestAMessageCallsAButtonByItsLabel(t *testing.T) {
	files := fstest.MapFS{
		"catalogue/en.toml": {Data: []byte("[button]\nskip = 'Skip'\n[t]\ntip = 'Tap **Skip**.'")},
		"catalogue/de.toml": {Data: []byte("[button]\nskip = 'Auslassen'\n[t]\ntip = 'Tippe auf **Überspringen**.'")},
	}
	if diff := cmp.Diff([]string{"t.tip: does not name the button **Auslassen**"}, checkLanguage(files, "de")); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
