package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// invitePermissions is what the bot asks for, to post results and dailies unprompted.
const invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionSendMessagesInThreads | discordgo.PermissionAttachFiles

// An install is a way to add an application: Discord's "integration type".
type install int

const (
	toServer install = 0
	toUser   install = 1
)

// An application is the bot's entry in the developer portal.
type application struct {
	ID       string               `json:"id"`
	Name     string               `json:"name"`
	Bot      object               `json:"bot"`
	Key      string               `json:"verify_key"`
	Endpoint string               `json:"interactions_endpoint_url"`
	Installs map[install]struct{} `json:"integration_types_config"`
	Servers  int                  `json:"approximate_guild_count"`
	Users    int                  `json:"approximate_user_install_count"`
}

// An object is anything of Discord's of which only the id matters.
type object struct {
	ID string `json:"id"`
}

// isID reports whether s can stand for an id in a path.
func isID(s string) bool {
	id, err := strconv.ParseUint(s, 10, 64)
	return err == nil && id > 0
}

// user returns the id of the bot's account, which only in old applications differs from theirs.
func (a *application) user() string { return cmp.Or(a.Bot.ID, a.ID) }

// allows reports whether the portal's Installation page has a kind of install on.
func (a *application) allows(kind install) bool {
	_, on := a.Installs[kind]
	return on || kind == toServer && len(a.Installs) == 0
}

func (a *application) invite() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", a.ID, int64(invitePermissions))
}

// userInstall returns the link that adds the commands to a user's account, or "" if it would not work.
func (b *Bot) userInstall(a *application) string {
	if !a.allows(toUser) || b.cfg.GuildID != "" {
		return ""
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=applications.commands&integration_type=%d", a.ID, toUser)
}

func (b *Bot) application(ctx context.Context) (*application, error) {
	if app := b.app.Load(); app != nil {
		return app, nil
	}
	app, err := rest.Fetch[application](ctx, b.rest, &rest.Call{Path: "/applications/@me"})
	if err != nil {
		return nil, err
	}
	if b.app.CompareAndSwap(nil, &app) {
		b.log.Info("signed in to Discord", "name", app.Name, "invite", app.invite(), "user_install", cmp.Or(b.userInstall(&app), "off"))
	}
	return &app, nil
}

// Application returns the id of the application that the token belongs to. It
// needs no [Bot.Run], and asks Discord only once, which also sets [Bot.Now].
// It refuses settings with which no interaction would come. An error that does
// not wrap [ErrFatal] is worth another try.
func (b *Bot) Application(ctx context.Context) (id string, err error) {
	app, err := b.application(ctx)
	if err != nil {
		return "", err
	}
	return app.ID, b.checkDelivery(app)
}

// Member asks Discord whether the bot is in a server now. One that added only
// its commands does not count.
func (b *Bot) Member(ctx context.Context, server string) (bool, error) {
	if !isID(server) {
		return false, fmt.Errorf("%q is not a server's id", server)
	}
	// Asking for the server itself would be refused, and refusals count towards a ban.
	id, _ := strconv.ParseUint(server, 10, 64)
	page, err := b.serversAfter(ctx, strconv.FormatUint(id-1, 10), 1)
	return slices.Contains(page, object{server}), err
}

// Wrote reports whether Discord shows this application as a message's author.
// A message that is gone, or that the bot may not read, is not found.
func (b *Bot) Wrote(ctx context.Context, channel, message string) (wrote, found bool, err error) {
	if !isID(channel) || !isID(message) {
		return false, false, nil
	}
	app, err := b.application(ctx)
	if err != nil {
		return false, false, err
	}
	m, err := rest.Fetch[struct {
		Author      object `json:"author"`
		Application string `json:"application_id"` // of a reply to an interaction
	}](ctx, b.rest, &rest.Call{Path: "/channels/" + channel + "/messages/" + message, Bucket: "read " + channel})
	err = classify(err)
	if errors.Is(err, chat.ErrGone) || errors.Is(err, chat.ErrUnreachable) {
		return false, false, nil
	}
	return m.Author.ID == app.user() || m.Application == app.ID, err == nil, err
}
