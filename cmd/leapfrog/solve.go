package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// A solveJob is one run of "leapfrog solve".
type solveJob struct {
	puzzle   puzzleArgs
	method   solver.Method
	timeout  time.Duration
	memoryMB int32
	noBook   bool
	boards   bool
	json     bool
	gif      string

	solver      *solver.Solver
	out, errOut io.Writer
}

func solveCommand() *cobra.Command {
	var job solveJob
	cmd := &cobra.Command{
		Use:   "solve {grid SIZE | coins COUNT | NAME | --from POSITION}",
		Short: "Find the shortest win",
		Long: "Find the shortest win, or prove that there is none.\n\n" +
			"NAME is a puzzle code, or one of " + shelfNames() + ".",
		Example: `  leapfrog solve grid 5
  leapfrog solve grid 5 --method rotation
  leapfrog solve coins 10 --method all
  leapfrog solve fore-and-aft --gif answer.gif
  leapfrog solve --from xxo/x_x/ooo --boards
  leapfrog solve --from - --json < positions.txt`,
		RunE: job.run,
	}
	job.puzzle.addFlags(cmd, "start from `POSITION`; - reads one position a line from standard input")
	flags := cmd.Flags()
	flags.StringVar((*string)(&job.method), "method", string(solver.Best), "the `METHOD`: best, direct (grid), rotation (5×5) or all (coins)")
	flags.DurationVar(&job.timeout, "timeout", 10*time.Second, "how long to search each position, such as 30s or 10m")
	flags.Int32Var(&job.memoryMB, "memory", 2048, "the most that a search may hold, in `MB`")
	flags.BoolVar(&job.noBook, "no-book", false, "search even where the answer is built in")
	flags.BoolVar(&job.boards, "boards", false, "draw the board after every move")
	flags.BoolVar(&job.json, "json", false, "print one line of JSON for each position")
	flags.StringVar(&job.gif, "gif", "", "write an animation of the answer to `FILE`")
	return cmd
}

func (j *solveJob) run(cmd *cobra.Command, args []string) error {
	if err := j.readArgs(cmd, args); err != nil {
		return usageError{err}
	}
	j.out, j.errOut = cmd.OutOrStdout(), cmd.ErrOrStderr()
	j.solver = solver.New(solver.Config{Workers: min(2, runtime.GOMAXPROCS(0)), MemoryLimit: int64(j.memoryMB) << 20})
	defer j.solver.Close()

	if j.puzzle.from == fromStdin {
		in := typedInput(cmd)
		defer in.Close()
		return j.solveEach(cmd.Context(), in)
	}
	start, err := j.puzzle.start()
	if err != nil {
		return usageError{err}
	}
	return j.solve(cmd.Context(), start)
}

func (j *solveJob) readArgs(cmd *cobra.Command, args []string) error {
	rest, err := j.puzzle.take(cmd, args)
	j.method = solver.Method(strings.ToLower(string(j.method)))
	switch {
	case err != nil:
		return err
	case len(rest) > 0 && j.puzzle.from != "":
		return fmt.Errorf("--from takes the place of a size or name; leave out %q", rest[0])
	case len(rest) > 0:
		return fmt.Errorf("unexpected %q; solve takes one puzzle, such as \"grid 5\" or \"frogs\"", rest[0])
	case !slices.Contains([]solver.Method{solver.Best, solver.Direct, solver.Rotation, solver.All}, j.method):
		return fmt.Errorf("there is no method called %q; choose best, direct, rotation or all", j.method)
	case j.timeout <= 0:
		return errors.New("--timeout must be more than 0, such as 30s or 10m")
	case j.memoryMB <= 0:
		return errors.New("--memory must be more than 0")
	case j.boards && j.json:
		return errors.New("choose one of --boards and --json")
	case j.method == solver.All && (j.boards || j.gif != ""):
		return errors.New("--boards and --gif show one line, so they do not go with --method all")
	case j.gif != "" && j.puzzle.from == fromStdin:
		return errors.New("--gif shows one position, so it does not go with --from -")
	}
	return nil
}

// solveEach answers a position a line. A bad line stops none of the others.
func (j *solveJob) solveEach(ctx context.Context, in io.Reader) error {
	var outcome error
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxTypedInput)
	lines.Split(anyLineEnd())
	number, empty := 1, true
	for ; lines.Scan(); number++ {
		if holdsNothing(lines.Text()) {
			continue
		}
		empty = false
		err := j.solveLine(ctx, lines.Text())
		if _, ok := errors.AsType[usageError](err); ok {
			outcome, err = exitCode(exitUsage), j.refuse(number, err)
		}
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return usageError{fmt.Errorf("line %d is over 1 MB long; give one position a line", number)}
	}
	if lines.Err() == nil && empty {
		return usageError{errors.New("standard input holds no position; give one a line")}
	}
	return cmp.Or(lines.Err(), outcome)
}

func (j *solveJob) solveLine(ctx context.Context, text string) error {
	start, err := j.puzzle.parse(text)
	if err == nil {
		return j.solve(ctx, start)
	}
	if hasSecondColumn(text) {
		err = fmt.Errorf("%w; a list has one position a line, and no second column", err)
	}
	return usageError{err}
}

// refuse reports a bad line. It still gets its line of JSON, so that answers
// stay in step with positions.
func (j *solveJob) refuse(number int, why error) error {
	fmt.Fprintf(j.errOut, "leapfrog: line %d: %v\n", number, why)
	if !j.json {
		return nil
	}
	return answerJSON{Status: solver.Unknown, Error: why.Error()}.write(j.out)
}

func (j *solveJob) solve(ctx context.Context, start puzzle.Position) error {
	ctx, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	progress := &searchProgress{out: j.errOut, began: time.Now()}
	result, err := j.solver.Solve(ctx, start, solver.Options{
		Method:   j.method,
		NoBook:   j.noBook,
		Progress: func(p solver.Progress) { progress.report(p, time.Now()) },
	})
	switch {
	case errors.Is(err, solver.ErrMethod):
		return usageError{err}
	case errors.Is(err, context.Canceled):
		return errStopped
	case err != nil:
		return err
	}

	a := solveAnswer{Result: result, start: start, method: j.method, took: time.Since(progress.began)}
	a.explain(ctx)
	if err := j.print(a); err != nil || j.gif == "" {
		return err
	}
	if err := a.writeGIF(j.gif); err != nil {
		return fmt.Errorf("no animation was written: %w", err)
	}
	return nil
}

func (j *solveJob) print(a solveAnswer) error {
	if j.json {
		return a.json().write(j.out)
	}
	text := a.text(j.boards)
	if j.puzzle.from == fromStdin {
		text = a.start.String() + "\n" + text + "\n"
	}
	_, err := io.WriteString(j.out, text)
	return err
}

func (a solveAnswer) writeGIF(path string) error {
	if a.Status != solver.Solved {
		return errors.New("there is no win to show")
	}
	film, err := render.GIF(teach.PlayedFrom(a.start, a.Result), a.Moves)
	if err != nil {
		return err
	}
	return os.WriteFile(path, film, 0o666)
}
