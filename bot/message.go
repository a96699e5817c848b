package bot

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// What discordgo does not name of Components V2.
const (
	flagV2 discordgo.MessageFlags = 1 << 15

	textDisplay  discordgo.ComponentType = 10
	mediaGallery discordgo.ComponentType = 12
	fileDisplay  discordgo.ComponentType = 13
)

// A message is a whole message on the wire. Nothing in it is left out, so that
// an edit replaces everything: the old files, and the old mentions too.
type message struct {
	Content     *string      `json:"content"` // null under Components V2
	Components  []component  `json:"components"`
	Attachments []attachment `json:"attachments"`
	Mentions    struct {
		Parse [0]string `json:"parse"` // no kind of mention pings by itself
		Users []string  `json:"users,omitempty"`
		Roles []string  `json:"roles,omitempty"`
	} `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`

	files []chat.File
}

// A component is a row, a text, a gallery or a file.
type component struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []button                `json:"components,omitempty"`
	Text    string                  `json:"content,omitempty"`
	Items   []galleryItem           `json:"items,omitempty"`
	File    media                   `json:"file,omitzero"`
}

type button struct {
	Type     discordgo.ComponentType `json:"type"`
	Style    discordgo.ButtonStyle   `json:"style"`
	Label    string                  `json:"label,omitempty"`
	Emoji    emoji                   `json:"emoji,omitzero"`
	ID       string                  `json:"custom_id,omitempty"`
	URL      string                  `json:"url,omitempty"`
	Disabled bool                    `json:"disabled,omitempty"`
}

type emoji struct {
	Name string `json:"name"`
}

type galleryItem struct {
	Media       media  `json:"media"`
	Description string `json:"description,omitempty"`
}

type media struct {
	URL string `json:"url"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// sent is what is needed of a message that Discord has stored.
type sent struct {
	ID    string      `json:"id"`
	Flags json.Number `json:"flags"`
}

// A purpose says where a message goes, which decides its form. A board needs
// Components V2, and a message that has once been V2 must stay so. As any
// message may have been a board, every edit is V2: then nobody need remember.
// Other new messages are classic, as that form shows in notifications.
type purpose int

const (
	toCreate purpose = iota
	toFill           // the placeholder of a deferral, which is new but for its visibility
	toEdit
)

// offer sends m. While Discord refuses it for what it holds, it sends the next
// best: the fallback, that without files, and at last that in the classic form.
func (b *Bot) offer(m chat.Message, to purpose, locale string, send func(message) error) error {
	v2 := to == toEdit || len(m.Board) > 0
	for {
		out := wire(m, v2)
		if to == toCreate && m.Private {
			out.Flags |= discordgo.MessageFlagsEphemeral
		}
		err := send(out)
		malformed := rest.HasCode(err, discordgo.ErrCodeInvalidFormBody)
		switch {
		case malformed && m.Fallback != nil:
			b.log.Warn("Discord refused a board, so it goes with labelled keys", "error", err)
			keys := m.Fallback()
			keys.Private, keys.Ping, keys.Fallback = m.Private, m.Ping, nil
			m, v2 = keys, to == toEdit
		case len(m.Files) > 0 && (malformed || refusesFiles(err)):
			m.Files = nil
			if m.Text == "" {
				m.Text = word(locale, "bot.noFile")
			}
		case malformed && v2 && len(m.Board) == 0:
			b.log.Warn("Discord refused an edit, so it goes in the classic form", "error", err)
			v2 = false
		default:
			return err
		}
	}
}

func refusesFiles(err error) bool {
	return rest.Status(err) == http.StatusRequestEntityTooLarge || rest.HasCode(err,
		discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeExplicitContentCannotBeSentToTheDesiredRecipients,
		discordgo.ErrCodeFileUploadedExceedsTheMaximumSize, discordgo.ErrCodeInvalidFileUploaded, codeUploadsLimited)
}

// wire returns m in one of the two forms, without its visibility.
func wire(m chat.Message, v2 bool) message {
	out := message{Content: &m.Text, Components: []component{}, Attachments: make([]attachment, len(m.Files)), files: m.Files}
	out.Mentions.Users, out.Mentions.Roles = distinct(m.Ping.Users), distinct(m.Ping.Roles)
	for i, f := range m.Files {
		out.Attachments[i] = attachment{strconv.Itoa(i), f.Name, f.Description}
	}
	if v2 {
		out.Flags, out.Content, out.Components = flagV2, nil, displays(m)
	}
	for _, row := range slices.Concat(m.Board, m.Rows) {
		buttons := make([]button, len(row))
		for i, b := range row {
			buttons[i] = buttonOf(b)
		}
		out.Components = append(out.Components, component{Type: discordgo.ActionsRowComponent, Buttons: buttons})
	}
	return out
}

// displays returns the components that show m's text and files under Components V2.
func displays(m chat.Message) []component {
	list := make([]component, 0, 2+len(m.Board)+len(m.Rows))
	if m.Text != "" {
		list = append(list, component{Type: textDisplay, Text: m.Text})
	}
	gallery := component{Type: mediaGallery}
	for _, f := range m.Files {
		if at := (media{"attachment://" + f.Name}); strings.HasPrefix(f.ContentType, "image/") {
			gallery.Items = append(gallery.Items, galleryItem{at, f.Description})
		} else {
			list = append(list, component{Type: fileDisplay, File: at})
		}
	}
	if gallery.Items != nil {
		list = append(list, gallery)
	}
	return list
}

func buttonOf(b chat.Button) button {
	out := button{Type: discordgo.ButtonComponent, Style: discordgo.SecondaryButton, Label: b.Label, Emoji: emoji{b.Emoji}, ID: b.ID, URL: b.URL, Disabled: b.Disabled}
	switch {
	case b.URL != "":
		out.Style = discordgo.LinkButton
	case b.Style == chat.Primary:
		out.Style = discordgo.PrimaryButton
	case b.Style == chat.Success:
		out.Style = discordgo.SuccessButton
	case b.Style == chat.Danger:
		out.Style = discordgo.DangerButton
	}
	return out
}

func distinct(ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}
