package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"leapfrog/puzzle"
	"leapfrog/render"
)

func checkCommand() *cobra.Command {
	var which puzzleArgs
	cmd := &cobra.Command{
		Use:   "check {grid SIZE | coins COUNT | NAME | --from POSITION} MOVES",
		Short: "Replay a line, and say whether it wins",
		Long: "Replay a line. The exit status is 0 for a win, and 1 for an illegal or unfinished line.\n\n" +
			"NAME is a puzzle code, or one of " + shelfNames() + ".\n" +
			"MOVES may be one argument or many, or - for standard input.",
		Example: `  leapfrog check grid 3 b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2
  leapfrog check coins 10 "4-1 6-9 8-3 2-5 7-10"
  leapfrog check fore-and-aft - < line.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			start, line, err := checkArgs(cmd, &which, args)
			if err != nil {
				return err
			}
			verdict, won := judgeLine(start, line)
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), verdict); err != nil || won {
				return err
			}
			return exitCode(exitFailure)
		},
	}
	which.addFlags(cmd, "start from `POSITION`; - reads it from standard input")
	return cmd
}

// checkArgs returns the position and the typed line that args give.
func checkArgs(cmd *cobra.Command, which *puzzleArgs, args []string) (puzzle.Position, string, error) {
	moves, err := which.take(cmd, args)
	line := strings.Join(moves, " ")
	switch {
	case err != nil:
		return nil, "", usageError{err}
	case len(moves) == 0:
		return nil, "", usageError{errors.New("give the moves after the puzzle, or - to read them from standard input")}
	case line == fromStdin && which.from == fromStdin:
		return nil, "", usageError{errors.New("standard input can hold the position or the moves, but not both")}
	case line == fromStdin:
		line, err = readTypedInput(cmd)
	case which.from == fromStdin:
		which.from, err = readTypedInput(cmd)
	}
	if err != nil {
		return nil, "", err
	}
	start, err := which.start()
	if err != nil {
		return nil, "", usageError{err}
	}
	return start, line, nil
}

func readTypedInput(cmd *cobra.Command) (string, error) {
	in := typedInput(cmd)
	defer in.Close()
	text, err := io.ReadAll(io.LimitReader(in, maxTypedInput+1))
	switch {
	case err != nil:
		return "", err
	case len(text) == 0:
		return "", usageError{errors.New("standard input is empty")}
	case len(text) > maxTypedInput:
		return "", usageError{errors.New("standard input is over 1 MB long")}
	}
	return string(text), nil
}

// judgeLine says what a typed line does from start, and whether it wins.
func judgeLine(start puzzle.Position, line string) (verdict string, won bool) {
	moves, end, err := puzzle.ReadLine(start, line)
	switch {
	case err != nil:
		return fmt.Sprintf("Illegal: %v.", err), false
	case end.Won():
		return fmt.Sprintf("Solved in %s.", count(len(moves), "move")), true
	}
	next := "No legal move is left."
	if legal := end.Moves(); len(legal) > 0 {
		next = "Legal moves: " + puzzle.FormatLine(legal)
	}
	return fmt.Sprintf("Unfinished after %s, at %v\n%s\n%s", count(len(moves), "move"), end, render.Board(end), next), false
}
