package bot

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

const jsonType = "application/json"

// A body is an encoded request.
type body struct {
	contentType string
	data        []byte
}

func (b body) multipart() bool { return b.data != nil && b.contentType != jsonType }

// encode returns v as JSON, or as a form if it has files. The types in this
// package always encode, and into memory, so there is no error to report.
func encode[T any](v T, files []chat.File) body {
	if len(files) == 0 {
		data, _ := json.Marshal(v)
		return body{jsonType, data}
	}
	parts := make([]*discordgo.File, len(files))
	for i, f := range files {
		parts[i] = &discordgo.File{Name: f.Name, ContentType: f.ContentType, Reader: bytes.NewReader(f.Data)}
	}
	contentType, data, _ := discordgo.MultipartBodyWithJSON(v, parts)
	return body{contentType, data}
}

// A message is a whole message on the wire. Its lists are never left out or
// null, so that an edit replaces everything.
type message struct {
	Content     string       `json:"content"`
	Components  []row        `json:"components"`
	Attachments []attachment `json:"attachments"`
	Mentions    struct {
		Parse [0]string `json:"parse"` // no kind of mention pings by itself
		Users []string  `json:"users,omitempty"`
		Roles []string  `json:"roles,omitempty"`
	} `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`
}

type row struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []button                `json:"components"`
}

type button struct {
	Type     discordgo.ComponentType `json:"type"`
	Style    discordgo.ButtonStyle   `json:"style"`
	Label    string                  `json:"label"`
	ID       string                  `json:"custom_id"`
	Disabled bool                    `json:"disabled,omitempty"`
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

// asEdit returns m without its visibility, which no edit can change, or its
// pings. It lists only the new files, so the old ones go.
func asEdit(m chat.Message) message {
	out := message{Content: m.Text, Components: make([]row, len(m.Rows)), Attachments: make([]attachment, len(m.Files))}
	for i, in := range m.Rows {
		buttons := make([]button, len(in))
		for j, b := range in {
			buttons[j] = button{discordgo.ButtonComponent, styleOf(b.Style), b.Label, b.ID, b.Disabled}
		}
		out.Components[i] = row{discordgo.ActionsRowComponent, buttons}
	}
	for i, f := range m.Files {
		out.Attachments[i] = attachment{strconv.Itoa(i), f.Name, f.Description}
	}
	return out
}

func asNew(m chat.Message) message {
	out := asEdit(m)
	out.Mentions.Users, out.Mentions.Roles = distinct(m.Ping.Users), distinct(m.Ping.Roles)
	if m.Private {
		out.Flags = discordgo.MessageFlagsEphemeral
	}
	return out
}

func distinct(ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func styleOf(s chat.Style) discordgo.ButtonStyle {
	switch s {
	case chat.Primary:
		return discordgo.PrimaryButton
	case chat.Danger:
		return discordgo.DangerButton
	}
	return discordgo.SecondaryButton
}

// orWithoutFiles sends m, and again without its files if they may be why it was refused.
func orWithoutFiles(m chat.Message, locale string, send func(chat.Message) error) error {
	err := send(m)
	if len(m.Files) == 0 {
		return err
	}
	if statusOf(err) != http.StatusRequestEntityTooLarge && !hasCode(err,
		discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeInvalidFormBody,
		discordgo.ErrCodeExplicitContentCannotBeSentToTheDesiredRecipients,
		discordgo.ErrCodeFileUploadedExceedsTheMaximumSize, discordgo.ErrCodeInvalidFileUploaded, codeUploadsLimited) {
		return err
	}
	return send(withoutFiles(m, locale))
}

func withoutFiles(m chat.Message, locale string) chat.Message {
	if m.Text == "" && len(m.Files) > 0 {
		m.Text = word(locale, "bot.noFile")
	}
	m.Files = nil
	return m
}
