package fakediscord

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"leapfrog/internal/chat"
)

const (
	maxFile    = 10 << 20
	maxRequest = 25 << 20

	flagEphemeral = 1 << 6

	typeRow    = 1
	typeButton = 2
	typeSelect = 3
	styleLink  = 5
)

var errEmpty = errors.New("a message needs text, an embed, a component or a file")

// A payload is the body of any request that writes a message. A nil field was
// left out or null, and an edit keeps what was there.
type payload struct {
	Content      *string       `json:"content"`
	Embeds       *[]embed      `json:"embeds"`
	Components   *[]component  `json:"components"`
	Attachments  *[]attachment `json:"attachments"`
	Mentions     *mentions     `json:"allowed_mentions"`
	Flags        int           `json:"flags"`
	Nonce        scalar        `json:"nonce"`
	EnforceNonce bool          `json:"enforce_nonce"`

	Choices  *[]choice `json:"choices"`   // of an autocomplete result
	Title    string    `json:"title"`     // of a modal
	CustomID string    `json:"custom_id"` // of a modal

	uploads []upload
}

type upload struct {
	index string // the n of files[n]
	chat.File
}

type attachment struct {
	ID          scalar `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type component struct {
	Type        int            `json:"type"`
	Components  []component    `json:"components,omitempty"`
	Style       int            `json:"style,omitempty"`
	Label       string         `json:"label,omitempty"`
	Emoji       *emoji         `json:"emoji,omitempty"`
	CustomID    string         `json:"custom_id,omitempty"`
	URL         string         `json:"url,omitempty"`
	Disabled    bool           `json:"disabled,omitempty"`
	Options     []selectOption `json:"options,omitempty"`
	Placeholder string         `json:"placeholder,omitempty"`
	MinValues   *int           `json:"min_values,omitempty"`
	MaxValues   *int           `json:"max_values,omitempty"`
}

type emoji struct {
	Name string `json:"name"`
}

type selectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

type embed struct {
	Title, Description string
	Fields             []struct{ Name, Value string }
	Footer             struct{ Text string }
	Author             struct{ Name string }
}

type mentions struct {
	Parse, Users, Roles []string
}

// CheckMessage returns every reason why Discord would refuse m, or nil.
func CheckMessage(m chat.Message) error {
	rows := make([]component, len(m.Rows))
	for i, row := range m.Rows {
		rows[i].Type = typeRow
		for _, b := range row {
			rows[i].Components = append(rows[i].Components,
				component{Type: typeButton, Style: buttonStyle(b.Style), Label: b.Label, CustomID: b.ID})
		}
	}
	var files []attachment
	p := payload{Content: &m.Text, Components: &rows, Attachments: &files, Mentions: &mentions{Users: m.Ping.Users, Roles: m.Ping.Roles}}
	var f findings
	total := 0
	for i, file := range m.Files {
		files = append(files, attachment{Filename: file.Name, Description: file.Description})
		p.uploads = append(p.uploads, upload{File: file})
		f.count(fmt.Sprintf("files.%d", i), len(file.Data), 0, maxFile, "bytes")
		total += len(file.Data)
	}
	f.count("files", total, 0, maxRequest, "bytes")
	if p.empty() {
		return errEmpty
	}
	return errors.Join(f.err(), p.check().err())
}

func buttonStyle(s chat.Style) int {
	switch s {
	case chat.Primary:
		return 1
	case chat.Plain:
		return 2
	case chat.Danger:
		return 4
	}
	return 0
}

// A finding is one broken limit, at a dotted path in the request.
type finding struct{ path, problem string }

type findings []finding

func (f *findings) add(path, format string, args ...any) {
	*f = append(*f, finding{path, fmt.Sprintf(format, args...)})
}

func (f *findings) count(path string, n, lo, hi int, unit string) {
	if n < lo || n > hi {
		f.add(path, "has %d %s; it must have %d to %d", n, unit, lo, hi)
	}
}

// text checks a length, and returns it. Discord does not name its unit, so
// this counts the largest candidate, UTF-16.
func (f *findings) text(path, s string, lo, hi int) int {
	if !utf8.ValidString(s) {
		f.add(path, "is not UTF-8")
	}
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	f.count(path, n, lo, hi, "characters")
	return n
}

// under adds what check finds, with the paths set below item i of a list.
func (f *findings) under(list string, i int, check func()) {
	from := len(*f)
	check()
	for j := from; j < len(*f); j++ {
		(*f)[j].path = fmt.Sprintf("%s.%d.%s", list, i, (*f)[j].path)
	}
}

func (f findings) err() error {
	var errs []error
	for _, x := range f {
		errs = append(errs, errors.New(x.path+" "+x.problem))
	}
	return errors.Join(errs...)
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func (p *payload) empty() bool {
	return strings.TrimSpace(value(p.Content)) == "" &&
		len(value(p.Embeds))+len(value(p.Components))+len(p.uploads) == 0
}

func (p *payload) check() findings {
	var f findings
	f.text("content", value(p.Content), 0, 2000)
	f.text("nonce", p.Nonce.text, 0, 25)
	f.embeds(value(p.Embeds))

	rows, ids := value(p.Components), map[string]bool{}
	f.count("components", len(rows), 0, 5, "rows")
	for i, row := range rows {
		f.under("components", i, func() { f.row(row, ids) })
	}

	f.count("files", len(p.uploads), 0, 10, "files")
	for i, u := range p.uploads {
		f.under("files", i, func() { f.text("filename", u.Name, 1, 1024) })
	}
	for i, a := range value(p.Attachments) {
		f.under("attachments", i, func() { f.text("description", a.Description, 0, 1024) })
	}

	m := value(p.Mentions)
	f.count("allowed_mentions.users", len(m.Users), 0, 100, "ids")
	f.count("allowed_mentions.roles", len(m.Roles), 0, 100, "ids")
	if len(m.Users) > 0 && slices.Contains(m.Parse, "users") || len(m.Roles) > 0 && slices.Contains(m.Parse, "roles") {
		f.add("allowed_mentions", "cannot both parse a kind of mention and list it")
	}
	return f
}

func (f *findings) embeds(embeds []embed) {
	f.count("embeds", len(embeds), 0, 10, "embeds")
	total := 0
	text := func(path, s string, lo, hi int) { total += f.text(path, strings.TrimSpace(s), lo, hi) }
	for i, e := range embeds {
		f.under("embeds", i, func() {
			text("title", e.Title, 0, 256)
			text("description", e.Description, 0, 4096)
			text("footer.text", e.Footer.Text, 0, 2048)
			text("author.name", e.Author.Name, 0, 256)
			f.count("fields", len(e.Fields), 0, 25, "fields")
			for j, field := range e.Fields {
				f.under("fields", j, func() {
					text("name", field.Name, 0, 256)
					text("value", field.Value, 0, 1024)
				})
			}
		})
	}
	f.count("embeds", total, 0, 6000, "characters")
}

func (f *findings) row(row component, ids map[string]bool) {
	if row.Type != typeRow {
		f.add("type", "must be an action row")
	}
	f.count("components", len(row.Components), 1, 5, "components")
	for i, c := range row.Components {
		f.under("components", i, func() {
			if c.CustomID != "" && ids[c.CustomID] {
				f.add("custom_id", "%q is used twice", c.CustomID)
			}
			ids[c.CustomID] = true
			switch {
			case c.Type == typeButton:
				f.button(c)
			case c.Type != typeSelect:
				f.add("type", "must be a button or a string select")
			case len(row.Components) > 1:
				f.add("type", "is a select, which needs a row to itself")
			default:
				f.menu(c)
			}
		})
	}
}

func (f *findings) button(c component) {
	f.text("label", c.Label, 0, 80)
	if c.Emoji == nil && strings.TrimSpace(c.Label) == "" {
		f.add("label", "is required without an emoji")
	}
	if c.Emoji != nil {
		f.text("emoji.name", c.Emoji.Name, 1, 32)
	}
	switch {
	case c.Style < 1 || c.Style > styleLink:
		f.add("style", "must be 1 to 5")
	case c.URL != "" && c.CustomID != "":
		f.add("url", "cannot go with a custom_id")
	case c.Style == styleLink:
		f.text("url", c.URL, 1, 512)
	default:
		f.text("custom_id", c.CustomID, 1, 100)
	}
}

func (f *findings) menu(c component) {
	f.text("custom_id", c.CustomID, 1, 100)
	f.text("placeholder", c.Placeholder, 0, 150)
	f.count("options", len(c.Options), 1, 25, "options")
	f.count("min_values", value(c.MinValues), 0, 25, "values")
	if c.MaxValues != nil {
		f.count("max_values", *c.MaxValues, 1, 25, "values")
	}
	seen := map[string]bool{}
	for i, o := range c.Options {
		f.under("options", i, func() {
			f.text("label", o.Label, 1, 100)
			f.text("value", o.Value, 1, 100)
			f.text("description", o.Description, 0, 100)
			if seen[o.Value] {
				f.add("value", "%q is used twice", o.Value)
			}
			seen[o.Value] = true
		})
	}
}

func (p *payload) checkModal() findings {
	var f findings
	f.text("title", p.Title, 1, 45)
	f.text("custom_id", p.CustomID, 1, 100)
	f.count("components", len(value(p.Components)), 1, 5, "components")
	for _, c := range value(p.Components) {
		if c.Disabled || slices.ContainsFunc(c.Components, func(c component) bool { return c.Disabled }) {
			f.add("components", "cannot be disabled in a modal")
		}
	}
	return f
}

var mention = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)

// pings lists the mentions in text that would notify someone. Without
// allowed_mentions, the kinds in byDefault do.
func (p *payload) pings(text string, byDefault ...string) []string {
	allowed := mentions{Parse: byDefault}
	if p.Mentions != nil {
		allowed = *p.Mentions
	}
	if len(allowed.Parse)+len(allowed.Users)+len(allowed.Roles) == 0 {
		return nil
	}
	var pings []string
	for _, m := range mention.FindAllStringSubmatch(text, -1) {
		kind, listed := "users", allowed.Users
		if m[1] == "&" {
			kind, listed = "roles", allowed.Roles
		} else if m[2] == "" {
			kind, listed = "everyone", nil
		}
		if slices.Contains(allowed.Parse, kind) || slices.Contains(listed, m[2]) {
			pings = append(pings, m[0])
		}
	}
	return pings
}
