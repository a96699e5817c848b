package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	if a.rules = strings.ToLower(a.rules); a.rules != "" {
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
	if kind == "coins" {
		count, err := strconv.Atoi(size)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("the count must be a number such as 10, not %q", size)
		}
		return puzzle.NewCoins(count)
	}
	high, wide, found := strings.Cut(strings.NewReplacer("×", "x", "X", "x").Replace(size), "x")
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
