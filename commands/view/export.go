package view

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game/privacy"
)

// Export hands a player their data, in files of up to limit bytes.
func (v *View) Export(all privacy.Export, limit int) ([]chat.Message, error) {
	data, err := json.MarshalIndent(all, "", " ")
	if err != nil {
		return nil, err
	}
	return handOver(v.say("profile.export"), chat.File{Name: "leapfrog-data.json", ContentType: "application/json", Description: v.say("profile.exportAbout"), Data: data}, limit)
}

// AskSheet offers the leaderboards as files.
func (v *View) AskSheet() chat.Message {
	var periods []chat.Button
	for _, p := range Periods() {
		periods = append(periods, v.button(control.ID("season-sheet", p), periodName(p)))
	}
	return private(v.say("stats.askSheet"), periods...)
}

// Sheet hands a manager some standings as CSV.
func (v *View) Sheet(s app.Sheet, limit int) ([]chat.Message, error) {
	data := bytes.NewBufferString("\ufeff") // or Excel would not read it as UTF-8
	if err := csv.NewWriter(data).WriteAll(s.Rows); err != nil {
		return nil, err
	}
	text := v.say("stats.sheet")
	return handOver(text, chat.File{Name: s.Name + ".csv", ContentType: "text/csv", Description: text, Data: data.Bytes()}, limit)
}

// handOver zips a file that is over the limit, which shrinks it about tenfold,
// and then cuts it into parts.
func handOver(text string, whole chat.File, limit int) (messages []chat.Message, err error) {
	if len(whole.Data) > limit {
		whole, err = zipped(whole)
	}
	for part := range slices.Chunk(whole.Data, limit) {
		f := whole
		if f.Data = part; len(part) < len(whole.Data) {
			f.Name += fmt.Sprintf(".%03d", len(messages)+1)
		}
		messages = append(messages, chat.Message{Text: text, Files: []chat.File{f}, Private: true})
	}
	if len(messages) > chat.MaxMessages {
		return nil, fmt.Errorf("a file of %d zipped bytes does not fit a reply", len(whole.Data))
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
	f.Name, f.ContentType, f.Data = strings.TrimSuffix(f.Name, path.Ext(f.Name))+".zip", "application/zip", packed.Bytes()
	return f, err
}
