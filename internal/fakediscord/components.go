package fakediscord

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The types of component. Those past typeSelect need Components V2.
const (
	typeRow     = 1
	typeButton  = 2
	typeSelect  = 3
	typeText    = 10
	typeGallery = 12
	typeFile    = 13

	styleLink = 5
)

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
	Content     string         `json:"content,omitempty"`
	Items       []galleryItem  `json:"items,omitempty"`
	File        *media         `json:"file,omitempty"`
}

type emoji struct {
	Name string `json:"name"`
}

type selectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

type galleryItem struct {
	Media       media  `json:"media"`
	Description string `json:"description,omitempty"`
}

type media struct {
	URL string `json:"url"`
}

// components checks a whole message's, by the rules of Components V2 or the classic ones.
func (f *findings) components(list []component, v2 bool) {
	ids, parts, length := map[string]bool{}, len(list), 0
	for i, c := range list {
		parts += len(c.Components)
		f.under("components", i, func() {
			switch {
			case v2 && c.Type == typeText:
				length += f.text("content", strings.TrimSpace(c.Content), 1, 4000)
			case v2 && c.Type == typeGallery:
				f.count("items", len(c.Items), 1, 10, "items")
				for j, item := range c.Items {
					f.under("items", j, func() { f.text("description", item.Description, 0, 1024) })
				}
			case v2 && c.Type == typeFile:
			default:
				f.row(c, ids)
			}
		})
	}
	if v2 {
		f.count("components", parts, 1, 40, "components in all")
		f.count("components", length, 0, 4000, "characters")
	} else {
		f.count("components", len(list), 0, 5, "rows")
	}
}

var attachmentURL = regexp.MustCompile(`^attachment://([\w.-]+)$`)

// shown checks that the components and the files name each other. Discord takes
// a file that none names, but then nobody sees it.
func (f *findings) shown(list []component, files []file) {
	seen := make([]bool, len(files))
	find := func(m media) (contentType string) {
		name := attachmentURL.FindStringSubmatch(m.URL)
		at := slices.IndexFunc(files, func(f file) bool { return name != nil && f.Name == name[1] })
		if at < 0 {
			f.add("components", "name %q, which is no file of the message, or has a name that cannot stand in a URL", m.URL)
			return ""
		}
		seen[at] = true
		return files[at].ContentType
	}
	for _, c := range list {
		if c.Type == typeFile {
			find(value(c.File))
		}
		for _, item := range c.Items {
			if kind := find(item.Media); kind != "" && !isPicture(kind) {
				f.add("components", "put a file of type %s in a gallery", kind)
			}
		}
	}
	if at := slices.Index(seen, false); at >= 0 {
		f.add(fmt.Sprintf("attachments.%d", at), "is shown by no component")
	}
}

func isPicture(contentType string) bool { return strings.HasPrefix(contentType, "image/") }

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

// pictograph is a character with Unicode's Emoji property: exactly so below
// U+10000, and by block above.
const pictograph = `[\x{A9}\x{AE}\x{203C}\x{2049}\x{2122}\x{2139}\x{2194}-\x{2199}\x{21A9}\x{21AA}\x{231A}\x{231B}\x{2328}\x{23CF}` +
	`\x{23E9}-\x{23F3}\x{23F8}-\x{23FA}\x{24C2}\x{25AA}\x{25AB}\x{25B6}\x{25C0}\x{25FB}-\x{25FE}\x{2600}-\x{2604}\x{260E}\x{2611}` +
	`\x{2614}\x{2615}\x{2618}\x{261D}\x{2620}\x{2622}\x{2623}\x{2626}\x{262A}\x{262E}\x{262F}\x{2638}-\x{263A}\x{2640}\x{2642}` +
	`\x{2648}-\x{2653}\x{265F}\x{2660}\x{2663}\x{2665}\x{2666}\x{2668}\x{267B}\x{267E}\x{267F}\x{2692}-\x{2697}\x{2699}\x{269B}\x{269C}` +
	`\x{26A0}\x{26A1}\x{26A7}\x{26AA}\x{26AB}\x{26B0}\x{26B1}\x{26BD}\x{26BE}\x{26C4}\x{26C5}\x{26C8}\x{26CE}\x{26CF}\x{26D1}\x{26D3}` +
	`\x{26D4}\x{26E9}\x{26EA}\x{26F0}-\x{26F5}\x{26F7}-\x{26FA}\x{26FD}\x{2702}\x{2705}\x{2708}-\x{270D}\x{270F}\x{2712}\x{2714}\x{2716}` +
	`\x{271D}\x{2721}\x{2728}\x{2733}\x{2734}\x{2744}\x{2747}\x{274C}\x{274E}\x{2753}-\x{2755}\x{2757}\x{2763}\x{2764}\x{2795}-\x{2797}` +
	`\x{27A1}\x{27B0}\x{27BF}\x{2934}\x{2935}\x{2B05}-\x{2B07}\x{2B1B}\x{2B1C}\x{2B50}\x{2B55}\x{3030}\x{303D}\x{3297}\x{3299}` +
	`\x{1F004}\x{1F0CF}\x{1F170}-\x{1F19A}\x{1F1E6}-\x{1F251}\x{1F300}-\x{1F6FF}\x{1F7E0}-\x{1F7F0}\x{1F90C}-\x{1FAFF}][\x{FE0F}\x{1F3FB}-\x{1F3FF}]?`

// oneEmoji matches a keycap, a flag, or pictographs joined into one.
var oneEmoji = regexp.MustCompile(`^(?:[#*0-9]\x{FE0F}?\x{20E3}|[\x{1F1E6}-\x{1F1FF}]{2}|` + pictograph + `(?:\x{200D}` + pictograph + `)*)$`)

func (f *findings) button(c component) {
	f.text("label", c.Label, 0, 80)
	if c.Emoji == nil && strings.TrimSpace(c.Label) == "" {
		f.add("label", "is required without an emoji")
	}
	if c.Emoji != nil && !oneEmoji.MatchString(c.Emoji.Name) {
		f.add("emoji.name", "%q is not one emoji", c.Emoji.Name)
	}
	switch {
	case c.Style < 1 || c.Style > styleLink:
		f.add("style", "must be 1 to 5")
	case c.URL != "" && c.CustomID != "":
		f.add("url", "cannot go with a custom_id")
	case c.Style == styleLink:
		if f.text("url", c.URL, 1, 512) > 0 && !strings.HasPrefix(c.URL, "https://") && !strings.HasPrefix(c.URL, "http://") {
			f.add("url", "must start with https:// or http://")
		}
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
