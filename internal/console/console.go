// Package console plays the bot in a terminal. It stands where Discord would,
// and drives the same handlers.
package console

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"leapfrog/internal/chat"
	"leapfrog/internal/words"
)

// A Bot answers requests, and has work to do between them.
type Bot interface {
	chat.Handler
	Work(context.Context, chat.Poster)
}

// Options adjust a [Session].
type Options struct {
	FileDir string           // where attachments are saved; if empty, they are only named
	Now     func() time.Time // nil for the system's clock
	Locale  string           // the player's; [Run] takes it from LANG at a terminal
	Words   *words.Catalogue // nil for the built-in one
}

// Run plays the lines of in until they end, one says /quit, or ctx ends.
func Run(ctx context.Context, bot Bot, in io.Reader, out io.Writer, o Options) error {
	ctx, cancel := context.WithCancel(ctx)
	var work sync.WaitGroup
	defer work.Wait()
	defer cancel()

	f, ok := in.(*os.File)
	live := ok && term.IsTerminal(int(f.Fd()))
	if live { // a script must read the same everywhere
		o.Locale = cmp.Or(o.Locale, os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	}
	s := NewSession(bot, out, o)
	s.live = live
	if live {
		s.print(s.voice.Say("terminal.welcome") + "\n")
	}
	work.Go(func() { bot.Work(ctx, s) })

	lines, failed := readLines(ctx, in)
	for {
		s.prompt()
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			return err
		case line := <-lines:
			if !s.Do(ctx, line) {
				return nil
			}
		}
	}
}

// maxLine is far above the longest command, a line of a thousand moves.
const maxLine = 64 << 10

// readLines reads in the background, because a read cannot be cancelled. At the
// end of the input, failed yields nil.
func readLines(ctx context.Context, in io.Reader) (lines <-chan string, failed <-chan error) {
	each, end := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			select {
			case each <- strings.TrimPrefix(scanner.Text(), "\ufeff"):
			case <-ctx.Done():
				return
			}
		}
		if errors.Is(scanner.Err(), bufio.ErrTooLong) {
			end <- fmt.Errorf("a line is over the limit of %d kB; give one command a line", maxLine>>10)
			return
		}
		end <- scanner.Err()
	}()
	return each, end
}
