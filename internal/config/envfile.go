package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	defaultFile = ".env"
	maxFileSize = 1 << 20
)

// An envFile holds the settings that a file gives a value.
type envFile struct {
	path     string
	entries  map[string]entry
	others   map[string]string // other programs' variables
	warnings []string
}

type entry struct {
	value string
	line  int
}

func (f *envFile) place(line int) string { return fmt.Sprintf("%s line %d", f.path, line) }

func readFile(path string, getenv func(string) string) (*envFile, error) {
	if path == "" {
		path = defaultFile
		// A directory of that name is someone's Python environment.
		if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
			none := envFile{others: map[string]string{}}
			if _, err := os.Stat(path + ".txt"); err == nil {
				none.warnings = []string{".env.txt is not read; rename it to .env"}
			}
			return &none, nil
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is over the limit of 1 MB for settings", path)
	}
	return parseFile(path, data, getenv)
}

var (
	// assignment matches a line as sh, cmd, PowerShell or YAML would have it.
	assignment = regexp.MustCompile(`^(?i:(?:export|set)[\s\p{Zs}]+|\$env:)?([\w.-]+)[\s\p{Zs}]*[=:](.*)$`)
	// nearMiss matches the names that may be a slip for a setting.
	nearMiss  = regexp.MustCompile(`^((DISCORD|LEAPFROG|REDIS|GUILD)[A-Z_.-]{0,24}|(BOT_)?TOKEN)$`)
	variable  = regexp.MustCompile(`(?:^|[^\\])\$(\{?)([A-Za-z_]\w*)`)
	invisible = regexp.MustCompile(`[\p{Cf}\x1a]`) // with DOS's end-of-file mark
	lineEnd   = regexp.MustCompile(`\r\n?|\n`)
	comment   = regexp.MustCompile(`[\s\p{Zs}]#.*`)
)

// parseFile reads line by line, so that each error has its line and a stray
// quote swallows nothing. Other programs' variables may share the file.
func parseFile(path string, data []byte, getenv func(string) string) (*envFile, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &envFile{path: path, entries: map[string]entry{}, others: map[string]string{}}
	named := map[string]bool{}
	defined := func(name string) bool { return named[name] || getenv(name) != "" }
	open := "" // the quote of another program's value that runs over several lines
	for i, line := range lineEnd.Split(string(data), -1) {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return nil, fmt.Errorf("%s: the text is not UTF-8; save the file as UTF-8", f.place(i+1))
		}
		line = clean(line)
		var name, raw string
		if m := assignment.FindStringSubmatch(line); m != nil {
			name, raw = strings.ToUpper(m[1]), m[2]
			named[m[1]] = true
		}
		if open == "" && name != "" && !isSetting(name) {
			f.others[name] = unquote(comment.ReplaceAllString(raw, ""))
		}
		switch {
		case isSetting(name):
			open = ""
			if err := f.add(name, raw, i+1, defined); err != nil {
				return nil, fmt.Errorf("%s: %s %w", f.place(i+1), name, err)
			}
		case open != "":
			if strings.Contains(line, open) {
				open = ""
			}
		case line == "" || line[0] == '#':
		case name == "" || strings.HasPrefix(raw, "//"): // a bare URL
			return nil, fmt.Errorf("%s: expected NAME=value, as in DISCORD_TOKEN=the-token; a comment starts with #", f.place(i+1))
		case nearMiss.MatchString(name):
			f.warnings = append(f.warnings, fmt.Sprintf("%s: %s is not one of Leapfrog's settings, and is ignored", f.place(i+1), name))
		default:
			if raw = strings.TrimSpace(raw); isQuoted(raw) && strings.Count(raw, raw[:1]) == 1 {
				open = raw[:1]
			}
		}
	}
	return f, nil
}

func (f *envFile) add(name, raw string, line int, defined func(string) bool) error {
	value, err := parseValue(raw, defined)
	if err != nil || value == "" {
		return err
	}
	if first, ok := f.entries[name]; ok && first.value != value {
		return fmt.Errorf("has another value on line %d; keep one of them", first.line)
	}
	f.entries[name] = entry{value, line}
	return nil
}

// parseValue reads what follows the equals sign. godotenv would expand the $ of
// a password and the \ of a Windows path, so they pass through it in disguise.
func parseValue(raw string, defined func(string) bool) (string, error) {
	const dollar, backslash = "\x01", "\x02"
	if strings.ContainsFunc(raw, func(r rune) bool { return r < ' ' && r != '\t' }) {
		return "", errors.New("holds a control character; type the line again")
	}
	text := straighten(strings.TrimSpace(raw))
	if !isQuoted(text) {
		text = strings.TrimSpace(comment.ReplaceAllString(raw, "")) // godotenv would cut at the last #
	}
	const name = "leapfrog.value" // not one that stray text could set again
	parsed, err := godotenv.Unmarshal(name + "=" + strings.NewReplacer("$", dollar, `\`, backslash).Replace(text) + "\n")
	switch {
	case isQuoted(text) && strings.Count(text, text[:1]) == 1:
		return "", errors.New("has a quote that is never closed")
	case err != nil || len(parsed) != 1: // the library's error would quote the value
		return "", errors.New("has text after its closing quote")
	}
	value := strings.TrimSpace(strings.NewReplacer(dollar, "$", backslash, `\`).Replace(parsed[name]))
	if strings.HasPrefix(text, "'") {
		return value, nil
	}
	for _, m := range variable.FindAllStringSubmatch(value, -1) {
		if m[1] != "" || defined(m[2]) {
			return "", errors.New("seems to use a variable, but none is expanded here; write the value out, or put it in single quotes if the $ is meant")
		}
	}
	return strings.ReplaceAll(value, `\$`, "$"), nil
}

func isQuoted(s string) bool { return strings.HasPrefix(s, `"`) || strings.HasPrefix(s, "'") }

// straighten turns the curly quotes around a value into straight ones.
func straighten(s string) string {
	for straight, family := range map[string]string{`"`: `"“”„«»`, "'": "'‘’‚"} {
		first, width := utf8.DecodeRuneInString(s)
		if !strings.ContainsRune(family, first) {
			continue
		}
		rest := s[width:]
		if isQuoted(s) && strings.Contains(rest, straight) {
			return s
		}
		// In ‘Ann’s files’, the quote that closes is the last.
		end := strings.LastIndexAny(comment.ReplaceAllString(rest, ""), family)
		if end < 0 {
			end = strings.IndexAny(rest, family)
		}
		if end < 0 {
			return straight + rest
		}
		_, width = utf8.DecodeRuneInString(rest[end:])
		return straight + rest[:end] + straight + rest[end+width:]
	}
	return s
}

// clean drops the outer space and the invisible characters that come with a paste.
func clean(s string) string {
	return strings.TrimSpace(invisible.ReplaceAllString(s, ""))
}

// unquote tidies a value from the environment, where cmd's set and docker's
// --env-file leave the quotes on.
func unquote(s string) string {
	s = clean(s)
	if q := straighten(s); len(q) > 1 && isQuoted(q) && q[0] == q[len(q)-1] {
		return strings.TrimSpace(q[1 : len(q)-1])
	}
	return s
}
