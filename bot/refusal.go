package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"leapfrog/internal/chat"
)

// Error codes that discordgo does not name.
const (
	codeTooManyOldEdits  = 30046
	codeTooManyFollowUps = 40094
	codeCloudflare       = 40333
	codeAutoMod          = 200000
	codeUploadsLimited   = 400001
)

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

// hasCode reports whether err is a refusal with one of Discord's error codes.
func hasCode(err error, codes ...int) bool {
	e, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, e.Code)
}

// limited reports whether err is a rate limit, which passes.
func limited(err error) bool {
	return statusOf(err) == http.StatusTooManyRequests || hasCode(err, codeTooManyOldEdits)
}

// forbidden reports whether Discord itself denies the bot something. A 403 from
// a proxy or from Cloudflare may not last.
func forbidden(err error) bool {
	return statusOf(err) == http.StatusForbidden && !hasCode(err, 0, codeCloudflare)
}

// statusOf returns the HTTP status of a refusal, or 0.
func statusOf(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.status
	}
	return 0
}

// classify marks the refusals that another try would only repeat.
func classify(err error) error {
	switch {
	case hasCode(err, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeCannotEditFromAnotherUser):
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	case forbidden(err),
		hasCode(err, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeCannotSendMessagesToThisUser,
			discordgo.ErrCodeCannotSendMessagesInVoiceChannel, discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked,
			codeTooManyFollowUps, codeAutoMod):
		return fmt.Errorf("%w: %w", chat.ErrUnreachable, err)
	}
	return err
}
