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
	"leapfrog/internal/english"
)

const fence = "```"

// markup matches, in order of preference: an escaped character, inline code, a
// mention, a time, and marks that a terminal does without.
var markup = regexp.MustCompile(`\\(.)|` + "`([^`]*)`" + `|<([@#][^>]+)>|<t:(\d+):R>|\*\*|\|\||\x{200b}|(?m:^-# )`)

// show needs the lock.
func (s *Session) show(m *message, note string) {
	var b strings.Builder
	if s.waiting != "" {
		b.WriteString("\n")
	}
	if m.Private {
		note = "only you"
	}
	fmt.Fprintf(&b, "\n%s\n%s\n", strings.TrimSpace(fmt.Sprintf("── #%d %s", m.number, note)), plain(m.Text, s.options.Now()))
	for _, f := range m.Files {
		fmt.Fprintf(&b, "Attached: %s\n", s.save(m, f))
	}
	for _, row := range m.Rows {
		labels := make([]string, len(row))
		for i, button := range row {
			if labels[i] = "[" + button.Label + "]"; button.Disabled {
				labels[i] = "(" + button.Label + ")"
			}
		}
		b.WriteString(strings.Join(labels, " ") + "\n")
	}
	s.write(b.String() + "\n" + s.waiting)
}

// save writes an attachment, and says where it is.
func (s *Session) save(m *message, f chat.File) string {
	if s.options.FileDir == "" {
		return f.Name
	}
	path := filepath.Join(s.options.FileDir, m.id+"-"+f.Name)
	err := os.MkdirAll(s.options.FileDir, 0o700)
	if err == nil {
		err = os.WriteFile(path, f.Data, 0o600)
	}
	if err != nil {
		return fmt.Sprintf("%s, not saved: %v", f.Name, err)
	}
	return path
}

// plain turns Discord's markup into text.
func plain(text string, now time.Time) string {
	parts := strings.Split(text, fence)
	for i, part := range parts {
		if i%2 == 1 {
			parts[i] = "\n" + strings.Trim(part, "\n") + "\n"
			continue
		}
		parts[i] = markup.ReplaceAllStringFunc(part, func(mark string) string {
			g := markup.FindStringSubmatch(mark)
			if seconds, err := strconv.ParseInt(g[4], 10, 64); err == nil {
				return relative(time.Unix(seconds, 0).Sub(now))
			}
			return g[1] + g[2] + g[3]
		})
	}
	return strings.TrimRight(strings.Join(parts, ""), "\n")
}

func relative(d time.Duration) string {
	size, unit := time.Second, "second"
	switch span := d.Abs(); {
	case span >= 36*time.Hour:
		size, unit = 24*time.Hour, "day"
	case span >= 90*time.Minute:
		size, unit = time.Hour, "hour"
	case span >= 55*time.Second:
		size, unit = time.Minute, "minute"
	}
	length := english.Count(int(d.Abs().Round(size)/size), unit)
	if d < 0 {
		return length + " ago"
	}
	return "in " + length
}
