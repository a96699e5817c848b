package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"leapfrog/puzzle"
)

// fromStdin stands for standard input in place of a position or a line.
const fromStdin = "-"

// puzzleArgs say which puzzle solve or check works on.
type puzzleArgs struct {
	kind  string // "grid", "coins", or empty if the position says which
	text  string // a size or count after a kind; otherwise a name, code or position
	from  string
	rules string
}

func (a *puzzleArgs) addFlags(cmd *cobra.Command, fromUsage string) {
	cmd.Flags().StringVar(&a.rules, "rules", "", "the grid's `RULES`: standard (the default), classic or free")
	cmd.Flags().StringVar(&a.from, "from", "", fromUsage)
}

// take reads the puzzle from the front of args, and returns the rest.
func (a *puzzleArgs) take(cmd *cobra.Command, args []string) ([]string, error) {
	if len(args) > 0 {
		if word := strings.ToLower(args[0]); word == "grid" || word == "coins" {
			a.kind, args = word, args[1:]
		}
	}
	a.rules = strings.ToLower(a.rules)
	if a.rules != "" {
		// A mistake here is reported once, not for each line of the input.
		if _, err := puzzle.NewGrid(3, 3, puzzle.Rules(a.rules)); err != nil {
			return nil, err
		}
	}
	switch {
	case a.from != "":
		return args, nil
	case cmd.Flags().Changed("from"):
		return nil, errors.New("--from needs a position, such as xxx/x_o/ooo or 2110111111")
	case len(args) > 0:
		a.text = args[0]
		return args[1:], nil
	}
	return nil, fmt.Errorf("name a puzzle: grid SIZE, coins COUNT, --from POSITION, or one of %s", shelfNames())
}

// start returns the one position that the arguments give.
func (a *puzzleArgs) start() (puzzle.Position, error) {
	switch {
	case a.from != "":
		return a.parse(a.from)
	case a.kind == "" && len(a.text) <= 4 && strings.Trim(a.text, "0123456789") == "":
		// "10" is also a position, of one coin, but nobody means that.
		return nil, fmt.Errorf("say which puzzle: \"grid %s\" or \"coins %[1]s\"", a.text)
	case a.kind == "":
		p, err := a.parse(a.text)
		if err != nil {
			return nil, fmt.Errorf("%w\nThe puzzles are grid SIZE, coins COUNT, %s", err, shelfNames())
		}
		return p, nil
	}
	p, err := classicStart(a.kind, a.text)
	if err != nil {
		return nil, err
	}
	return a.withRules(p)
}

func classicStart(kind, size string) (puzzle.Position, error) {
	size = norm.NFKC.String(size) // full-width digits
	if kind == "coins" {
		count, err := strconv.Atoi(size)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("the count must be a number such as 10, not %q", size)
		}
		return puzzle.NewCoins(count)
	}
	// The last two are Cyrillic.
	high, wide, found := strings.Cut(strings.NewReplacer("×", "x", "X", "x", "х", "x", "Х", "x").Replace(size), "x")
	if !found {
		wide = high
	}
	rows, errRows := strconv.Atoi(high)
	cols, errCols := strconv.Atoi(wide)
	if errors.Is(errors.Join(errRows, errCols), strconv.ErrSyntax) {
		return nil, fmt.Errorf("the size must be a number such as 5, or rows and columns such as 3x7, not %q; a position goes after --from", size)
	}
	return puzzle.NewGrid(rows, cols, puzzle.Standard)
}

// parse reads a position, and holds it to the kind and the rules that were given.
func (a *puzzleArgs) parse(text string) (puzzle.Position, error) {
	p, err := puzzle.Parse(text)
	if err != nil {
		return nil, err
	}
	if kind, _, _ := strings.Cut(p.String(), ":"); a.kind != "" && kind != a.kind {
		return nil, fmt.Errorf("that is a position for %q, not for %q", kind, a.kind)
	}
	return a.withRules(p)
}

func (a *puzzleArgs) withRules(p puzzle.Position) (puzzle.Position, error) {
	if a.rules == "" {
		return p, nil
	}
	g, ok := p.(puzzle.Grid)
	if !ok {
		return nil, errors.New("--rules is for grids; coins have one set of rules")
	}
	return g.WithRules(puzzle.Rules(a.rules))
}

func shelfNames() string {
	var names []string
	for _, named := range puzzle.Shelf() {
		names = append(names, named.Name)
	}
	return strings.Join(names, ", ")
}

// maxTypedInput bounds a line of positions or moves, far above any real one.
const maxTypedInput = 1 << 20

// typedInput returns standard input as UTF-8, also if a Windows shell saved it
// as UTF-16. An interrupt ends a read that is waiting for the keyboard.
func typedInput(cmd *cobra.Command) io.ReadCloser {
	r, w := io.Pipe()
	ctx, in := cmd.Context(), cmd.InOrStdin()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(errStopped) })
	go func() {
		defer stop()
		_, err := io.Copy(w, transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
		w.CloseWithError(err)
	}()
	return r
}

var errStopped = errors.New("interrupted")

// anyLineEnd splits at LF, CRLF or a lone CR. It ends a line at its CR, without
// waiting to see whether an LF follows, so that an answer is never held back.
func anyLineEnd() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			skip = 1
		}
		line := data[skip:]
		if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
			afterCR = line[end] == '\r'
			return skip + end + 1, line[:end], nil
		}
		if atEOF && len(line) > 0 {
			return len(data), line, nil
		}
		return 0, nil, nil
	}
}

// columnMarks are what spreadsheets and tables put between columns.
const columnMarks = "\t,;|"

// holdsNothing reports whether a line of a list is blank, a spreadsheet's empty
// row, or the fence round a block of code.
func holdsNothing(line string) bool {
	return strings.TrimSpace(strings.Trim(line, columnMarks+` "`)) == "" || fence.MatchString(line)
}

var fence = regexp.MustCompile("^ *```[a-z]* *$")

// hasSecondColumn reports whether a line that is no position starts with one.
func hasSecondColumn(line string) bool {
	columns := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(columnMarks, r) })
	if len(columns) < 2 {
		return false
	}
	_, err := puzzle.Parse(columns[0])
	return err == nil
}
