package bot

import (
	"context"
	"time"

	"leapfrog/internal/chat"
)

// A Report is what [Bot.Check] found.
type Report struct {
	Name   string // of the application
	Invite string // the link that adds the bot to a server
	// UserInstall is the link that adds the commands to a user's account. It is
	// empty if the application has that off, or GuildID confines the commands.
	UserInstall string
	// Skew is how far this machine's clock is ahead of Discord's, to about a second.
	Skew     time.Duration
	Warnings []string // each names its cure
}

// Check tests the token, and compares the application and its registered
// commands with the settings and cmds. It changes nothing and opens no gateway
// session. With an error, the report holds what was found before it.
func (b *Bot) Check(ctx context.Context, cmds []chat.Command) (Report, error) {
	defer b.rest.Transport.CloseIdleConnections()
	app, err := b.application(ctx)
	if err != nil {
		return Report{}, err
	}
	r := Report{Name: app.Name, Invite: app.invite(), UserInstall: b.userInstall(app), Skew: b.rest.Clock.Skew()}
	own, stale, warnings, err := b.survey(ctx, app)
	if err != nil {
		return r, err
	}
	r.Warnings = warnings
	warn := func(text string) { r.Warnings = append(r.Warnings, text) }
	if !app.allows(toServer) {
		warn("servers cannot add the bot, so the invite link will not work; turn on Guild Install on the Installation page of the developer portal")
	}
	if !sameCommands(own.slash, b.commandsOf(app, cmds)) {
		warn("the commands are not registered, or are out of date; starting the bot registers them")
	}
	if len(stale) > 0 {
		warn("commands are registered both globally and in a server, so they show twice; starting the bot mends that")
	}
	if b.key != nil {
		return r, nil
	}
	warnings, err = b.gateway.Check(ctx)
	r.Warnings = append(r.Warnings, warnings...)
	return r, err
}
