package rest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"leapfrog/internal/wait"
)

// Error codes that discordgo does not name.
const (
	codeTooManyOldEdits = 30046
	codeCloudflare      = 40333
)

var (
	// ErrFatal marks an error that only a change of settings cures.
	ErrFatal = errors.New("the bot cannot run with these settings")
	// ErrBadToken means that Discord has rejected the bot's token.
	ErrBadToken = Fatalf("Discord rejects DISCORD_TOKEN; get a new one with Reset Token on the Bot page of the developer portal")
)

// Fatalf returns an error that wraps [ErrFatal].
func Fatalf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrFatal, fmt.Sprintf(format, args...))
}

// An apiError is a refusal from Discord.
type apiError struct {
	status     int
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Details    json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"`
	Global     bool            `json:"global"`
}

func (e *apiError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("Discord answered %d (code %d) %s %.500s", e.status, e.Code, e.Message, e.Details))
}

// HasCode reports whether err is a refusal with one of Discord's error codes.
func HasCode(err error, codes ...int) bool {
	e, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, e.Code)
}

// limited reports whether err is a rate limit, which passes.
func limited(err error) bool {
	return Status(err) == http.StatusTooManyRequests || HasCode(err, codeTooManyOldEdits)
}

// Forbidden reports whether Discord itself denies the bot something. A 403 from
// a proxy or from Cloudflare may not last.
func Forbidden(err error) bool {
	return Status(err) == http.StatusForbidden && !HasCode(err, 0, codeCloudflare)
}

// Status returns the HTTP status of a refusal, or 0.
func Status(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.status
	}
	return 0
}

// Persist calls f until it succeeds, fails with [ErrFatal], or ctx ends.
func (r *Client) Persist(ctx context.Context, what string, f func() error) error {
	return wait.Persist(ctx, r.log, what, func(err error) bool { return errors.Is(err, ErrFatal) }, f)
}
