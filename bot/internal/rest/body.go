package rest

import (
	"bytes"
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

// JSONType is the type of a body without files.
const JSONType = "application/json"

// A Body is an encoded request.
type Body struct {
	Type string
	Data []byte
}

// Multipart reports whether the body holds files.
func (b Body) Multipart() bool { return b.Data != nil && b.Type != JSONType }

// Encode returns v as JSON, or as a form if it has files. v must be of a type
// that always encodes, so there is no error to report.
func Encode[T any](v T, files ...chat.File) Body {
	if len(files) == 0 {
		data, _ := json.Marshal(v)
		return Body{JSONType, data}
	}
	parts := make([]*discordgo.File, len(files))
	for i, f := range files {
		parts[i] = &discordgo.File{Name: f.Name, ContentType: f.ContentType, Reader: bytes.NewReader(f.Data)}
	}
	contentType, data, _ := discordgo.MultipartBodyWithJSON(v, parts)
	return Body{contentType, data}
}
