package view

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"leapfrog/internal/chat"
	"leapfrog/internal/game/privacy"
)

const exportName = "leapfrog-data"

// Export hands a player their data. If a file of limit bytes cannot hold it, it
// is zipped, which shrinks it about tenfold, and then cut into parts.
func (v *View) Export(all privacy.Export, limit int) ([]chat.Message, error) {
	data, err := json.MarshalIndent(all, "", " ")
	whole := chat.File{Name: exportName + ".json", ContentType: "application/json", Description: v.say("profile.exportAbout"), Data: data}
	if err == nil && len(data) > limit {
		whole, err = zipped(whole)
	}
	var messages []chat.Message
	for part := range slices.Chunk(whole.Data, limit) {
		f := whole
		if f.Data = part; len(part) < len(whole.Data) {
			f.Name += fmt.Sprintf(".%03d", len(messages)+1)
		}
		messages = append(messages, chat.Message{Text: v.say("profile.export"), Files: []chat.File{f}, Private: true})
	}
	if len(messages) > 1+maxPages {
		return nil, fmt.Errorf("an export of %d zipped bytes does not fit a reply", len(whole.Data))
	}
	return messages, err
}

func zipped(f chat.File) (chat.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	w, err := archive.Create(f.Name)
	if err == nil {
		_, err = w.Write(f.Data)
	}
	err = errors.Join(err, archive.Close())
	f.Name, f.ContentType, f.Data = exportName+".zip", "application/zip", packed.Bytes()
	return f, err
}
