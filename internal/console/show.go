package console

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

const fence = "```"

// markup matches, in order of preference: an escaped character, inline code, a
// mention, a time, and marks that a terminal does without.
var markup = regexp.MustCompile(`\\(.)|` + "`([^`]*)`" + `|<([@#][^>]+)>|<t:(\d+):([Rf])>|\*\*|\|\||[\x{200b}\x{2068}\x{2069}]|(?m:^-# )`)

// show needs the lock.
func (s *Session) show(m *message, note string) {
	var b strings.Builder
	if s.waiting != "" {
		b.WriteString("\n")
	}
	switch {
	case m.Private && note != "": // it was sent by a job, perhaps to another player
		note = s.voice.Say("terminal.only", words.Text("Player", "@"+m.user))
	case m.Private:
		note = s.voice.Say("terminal.onlyYou")
	}
	fmt.Fprintf(&b, "\n%s\n%s\n", strings.TrimSpace(fmt.Sprintf("── #%d %s", m.number, note)), plain(s.voice, m.Text, s.options.Now()))
	for _, f := range m.Files {
		fmt.Fprintln(&b, s.save(m, f))
	}
	for _, row := range m.Board {
		b.WriteString(tileRow(row) + "\n")
	}
	for _, row := range m.Rows {
		labels := make([]string, len(row))
		for i, button := range row {
			labels[i] = "[" + button.Label + "]"
			if button.Disabled {
				labels[i] = "(" + button.Label + ")"
			}
		}
		b.WriteString(strings.Join(labels, " ") + "\n")
	}
	s.write(b.String() + "\n" + s.waiting)
}

// tileRow draws some tiles, and then what to type for those that can be tapped.
func tileRow(row []chat.Button) string {
	var tiles, names string
	for _, b := range row {
		if b.Disabled {
			tiles += " " + b.Emoji + " "
		} else {
			tiles, names = tiles+"["+b.Emoji+"]", names+" "+b.English
		}
	}
	return strings.TrimRight(tiles+" "+names, " ")
}

// save writes an attachment, and says where it is.
func (s *Session) save(m *message, f chat.File) string {
	if s.options.FileDir == "" {
		return s.voice.Say("terminal.attached", words.Text("File", f.Name))
	}
	path := filepath.Join(s.options.FileDir, m.id+"-"+f.Name)
	err := os.MkdirAll(s.options.FileDir, 0o700)
	if err == nil {
		err = os.WriteFile(path, f.Data, 0o600)
	}
	if err != nil {
		return s.voice.Say("terminal.notSaved", words.Text("File", f.Name), words.Text("Error", err.Error()))
	}
	return s.voice.Say("terminal.attached", words.Text("File", path))
}

// plain turns Discord's markup into text.
func plain(v *words.Voice, text string, now time.Time) string {
	parts := strings.Split(text, fence)
	for i, part := range parts {
		if i%2 == 1 {
			parts[i] = "\n" + strings.Trim(part, "\n") + "\n"
			continue
		}
		parts[i] = markup.ReplaceAllStringFunc(part, func(mark string) string {
			g := markup.FindStringSubmatch(mark)
			seconds, _ := strconv.ParseInt(g[4], 10, 64)
			t := time.Unix(seconds, 0).In(now.Location())
			switch g[5] {
			case "R":
				return relative(v, t.Sub(now))
			case "f":
				return v.Date(t) + t.Format(" 15:04")
			}
			return g[1] + g[2] + strings.Replace(g[3], "@&", "@", 1)
		})
	}
	return strings.TrimRight(strings.Join(parts, ""), "\n")
}

func relative(v *words.Voice, d time.Duration) string {
	size, ahead, ago := time.Second, words.ID("terminal.inSeconds"), words.ID("terminal.secondsAgo")
	switch span := d.Abs(); {
	case span >= 36*time.Hour:
		size, ahead, ago = 24*time.Hour, "terminal.inDays", "terminal.daysAgo"
	case span >= 90*time.Minute:
		size, ahead, ago = time.Hour, "terminal.inHours", "terminal.hoursAgo"
	case span >= 55*time.Second:
		size, ahead, ago = time.Minute, "terminal.inMinutes", "terminal.minutesAgo"
	}
	count := words.Count(int(d.Abs().Round(size) / size))
	if d < 0 {
		return v.Say(ago, count)
	}
	return v.Say(ahead, count)
}
