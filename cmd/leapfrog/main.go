// Leapfrog hosts two classic jumping puzzles on Discord and in the terminal,
// and solves them. Run "leapfrog help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // a server's daily turns in its own time zone, on any host

	"github.com/redis/go-redis/v9/logging"
	"github.com/spf13/cobra"

	"leapfrog/bot"
	"leapfrog/internal/store"
)

func main() {
	logging.Disable() // go-redis would repeat on standard error the faults that it returns
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs a command line and returns its exit status.
func run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)

	// Whatever cobra refuses before a command starts is bad usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	status := report(cmd, err, started)
	if hold, _ := cmd.Flags().GetBool(holdFlag); hold && status == exitSettings {
		fmt.Fprintln(errOut, "leapfrog: not running; change the settings as said above, and start it again")
		<-ctx.Done()
	}
	return status
}

// holdFlag is for Docker, which cannot be told that one exit status is final.
const holdFlag = "hold"

// report prints an error unless its command has, and returns its exit status.
func report(cmd *cobra.Command, err error, started bool) int {
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	cmd.PrintErrln("leapfrog:", err)
	if _, ok := errors.AsType[usageError](err); ok || !started {
		cmd.PrintErrf("Run \"%s --help\" for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return failureStatus(err)
}

// failureStatus tells a supervisor whether a restart could help.
func failureStatus(err error) int {
	_, settings := errors.AsType[settingsError](err)
	if settings || errors.Is(err, bot.ErrFatal) || errors.Is(err, store.ErrUnusable) {
		return exitSettings
	}
	return exitFailure
}

func rootCommand() *cobra.Command {
	root := withSettings(&cobra.Command{
		Use:   "leapfrog",
		Short: "Two classic jumping puzzles, on Discord and in the terminal",
		Long: `Two classic jumping puzzles, on Discord and in the terminal.

With no command, it serves if DISCORD_TOKEN is set, and otherwise plays.`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}, runDefault)
	root.CompletionOptions.HiddenDefaultCmd = true
	root.AddCommand(
		serveCommand(),
		playCommand(),
		webCommand(),
		solveCommand(),
		checkCommand(),
		doctorCommand(),
		exportCommand(),
		importCommand(),
		versionCommand(),
	)
	return root
}

// Exit statuses.
const (
	exitFailure  = 1
	exitUsage    = 2
	exitSettings = 78 // EX_CONFIG of sysexits.h
)

// A usageError is a mistake on the command line. It is printed, and the exit status is 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// An exitCode ends a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// count writes a number with its noun: "1 move", "2 moves".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
