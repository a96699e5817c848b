package commands

import (
	"encoding/base64"
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"leapfrog/commands/view"
	"leapfrog/internal/chat"
	"leapfrog/internal/store/storetest"
	"leapfrog/render"
)

var mockUps = flag.String("mockups", "", "write a page for each kind of board to this folder, to look at in a browser")

// The sizes and colours are those of Discord's dark theme on a phone.
const mockUpStyle = `<!doctype html><meta charset="utf-8"><style>
body { margin: 0; display: flex; flex-wrap: wrap; background: #313338; color: #dbdee1; font: 15px/1.35 sans-serif }
section { box-sizing: border-box; width: 390px; padding: 12px 10px 12px 52px }
pre { margin: 4px 0; padding: 8px; background: #2b2d31; border-radius: 4px; font: 13px/1.15 monospace }
small { color: #949ba4 } img { max-width: 100% }
div { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 6px }
button { min-width: 60px; height: 32px; padding: 0 14px; border: 0; border-radius: 8px; background: #4e5058; color: #fff; font: 14px sans-serif }
button:disabled { opacity: .5 } i { font: 19px/1 sans-serif }
.s1 { background: #5865f2 } .s2 { background: #da373c } .s3 { background: #248046 }
</style>`

func mockUp(m chat.Message) string {
	text := html.EscapeString(m.Text)
	for _, rule := range [][2]string{{"(?s)\n?```\n(.*?)\n```\n?", "<pre>$1</pre>"}, {`\*\*(.*?)\*\*`, "<b>$1</b>"}, {`-# (.*)`, "<small>$1</small>"}, {"\n", "<br>"}} {
		text = regexp.MustCompile(rule[0]).ReplaceAllString(text, rule[1])
	}
	for _, f := range m.Files {
		text += `<img src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(f.Data) + `">`
	}
	for _, row := range slices.Concat(m.Board, m.Rows) {
		text += "<div>"
		for _, b := range row {
			text += fmt.Sprintf(`<button class="s%d" %s><i>%s</i>%s</button>`, b.Style, map[bool]string{true: "disabled"}[b.Disabled], b.Emoji, b.Label)
		}
		text += "</div>"
	}
	return "<section>" + text + "</section>"
}

// docs/architecture.md says how the README's picture is made from these.
func TestWriteMockUps(t *testing.T) {
	if *mockUps == "" {
		t.Skip("needs -mockups")
	}
	w := newWorld(t, storetest.Memory())
	write := func(name, sections string) {
		if err := os.WriteFile(filepath.Join(*mockUps, name+".html"), []byte(mockUpStyle+sections), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, style := range view.Styles() {
		var sections string
		for i, start := range tapStarts() {
			w.do("/profile style:"+string(style), fmt.Sprintf("/in %s%d", style, i), start)
			for _, m := range w.best(w.board().Position)[:3] {
				w.do("/move " + string(m))
			}
			sections += mockUp(w.reply.Messages[0])
			if style == render.ASCII && start == "/grid start 5" {
				write("readme", mockUp(w.reply.Messages[0]))
			}
		}
		write(string(style), sections)
	}
}
