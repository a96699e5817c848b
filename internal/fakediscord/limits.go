package fakediscord

import (
	"encoding/json"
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
	flagV2        = 1 << 15
)

var errEmpty = errors.New("a message needs text, an embed, a component or a file")

// A payload is the body of any request that writes a message. A nil field was
// left out or null, and an edit keeps what was there.
type payload struct {
	Content      nullable      `json:"content"`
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

// A nullable is a text that may be left out, or cleared with null.
type nullable struct {
	text        string
	given, null bool
}

// UnmarshalJSON reads a string or null.
func (n *nullable) UnmarshalJSON(data []byte) error {
	n.given, n.null = true, string(data) == "null"
	return json.Unmarshal(data, &n.text)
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

type embed struct {
	Title, Description string
	Fields             []struct{ Name, Value string }
	Footer             struct{ Text string }
	Author             struct{ Name string }
}

type mentions struct {
	Parse, Users, Roles []string
}

// CheckMessage returns every reason why Discord would refuse m or its fallback, or nil.
// A message with no board must do both in the classic form and as Components V2.
func CheckMessage(m chat.Message) error {
	if payloadOf(m, false).empty() {
		return errEmpty
	}
	var f findings
	if len(m.Board) == 0 {
		f = payloadOf(m, false).check(false)
	}
	files, total := make([]file, len(m.Files)), 0
	for i, in := range m.Files {
		files[i].File, total = in, total+len(in.Data)
		f.count(fmt.Sprintf("files.%d", i), len(in.Data), 0, maxFile, "bytes")
	}
	f.count("files", total, 0, maxRequest, "bytes")
	if f == nil {
		p := payloadOf(m, true)
		f = p.check(true)
		f.shown(*p.Components, files)
	}
	if f == nil && m.Fallback != nil {
		keys := m.Fallback()
		if len(keys.Board) > 0 {
			return errors.New("the fallback has a board")
		}
		if err := CheckMessage(keys); err != nil {
			return fmt.Errorf("the fallback: %w", err)
		}
	}
	return f.err()
}

func payloadOf(m chat.Message, v2 bool) *payload {
	var (
		parts []component
		files []attachment
	)
	p := &payload{Components: &parts, Attachments: &files, Mentions: &mentions{Users: m.Ping.Users, Roles: m.Ping.Roles}}
	if !v2 {
		p.Content.text = m.Text
	} else if m.Text != "" {
		parts = append(parts, component{Type: typeText, Content: m.Text})
	}
	gallery := component{Type: typeGallery}
	for _, f := range m.Files {
		files, p.uploads = append(files, attachment{Filename: f.Name, Description: f.Description}), append(p.uploads, upload{File: f})
		if at := (media{"attachment://" + f.Name}); v2 && isPicture(f.ContentType) {
			gallery.Items = append(gallery.Items, galleryItem{at, f.Description})
		} else if v2 {
			parts = append(parts, component{Type: typeFile, File: &at})
		}
	}
	if gallery.Items != nil {
		parts = append(parts, gallery)
	}
	for _, buttons := range slices.Concat(m.Board, m.Rows) {
		row := component{Type: typeRow}
		for _, b := range buttons {
			c := component{Type: typeButton, Style: buttonStyle(b.Style), Label: b.Label, Emoji: orNull(emoji{b.Emoji}), CustomID: b.ID, URL: b.URL}
			if b.URL != "" {
				c.Style = styleLink
			}
			row.Components = append(row.Components, c)
		}
		parts = append(parts, row)
	}
	return p
}

func buttonStyle(s chat.Style) int {
	switch s {
	case chat.Primary:
		return 1
	case chat.Plain:
		return 2
	case chat.Success:
		return 3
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
	return strings.TrimSpace(p.Content.text) == "" &&
		len(value(p.Embeds))+len(value(p.Components))+len(p.uploads) == 0
}

// check returns what is wrong with p by itself, in a message that is Components V2 or classic.
func (p *payload) check(v2 bool) findings {
	var f findings
	f.text("content", p.Content.text, 0, 2000)
	f.text("nonce", p.Nonce.text, 0, 25)
	f.embeds(value(p.Embeds))
	if p.Components != nil {
		f.components(*p.Components, v2)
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
