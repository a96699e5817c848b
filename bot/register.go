package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// fewServers is how many a start may search for left-over commands, at a call each.
const fewServers = 20

// A scope is where commands are registered, with those that it holds.
type scope struct {
	server string // "" for the global one
	slash  []command
	// entry holds the Entry Point command that Discord adds once Activities are
	// on. It refuses an overwrite that leaves that out.
	entry []json.RawMessage
}

// setUp registers cmds, and returns their ids by name.
func (b *Bot) setUp(ctx context.Context, cmds []chat.Command) (map[string]string, error) {
	app, err := b.application(ctx)
	if err != nil {
		return nil, err
	}
	own, stale, warnings, err := b.survey(ctx, app)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		b.log.Warn(warning)
	}
	for _, s := range stale { // first, so that a crash cannot skip it
		if _, err := b.overwrite(ctx, app, s, nil); err != nil {
			return nil, err
		}
	}
	if want := b.commandsOf(app, cmds); !sameCommands(own.slash, want) {
		if own, err = b.overwrite(ctx, app, own, want); err != nil {
			return nil, err
		}
		b.log.Info("registered commands", "count", len(own.slash), "server", own.server)
	}
	ids := map[string]string{}
	for _, c := range own.slash {
		if c.ID != "" { // a mention without one would print as it is typed
			ids[c.Name] = c.ID
		}
	}
	return ids, nil
}

// survey returns the scope that the settings name, and those whose commands
// would only show twice. It refuses settings with which no interaction would come.
//
// A bot that is confined to one server may be a trial with the live token, so it
// removes nothing that anyone elsewhere may be using.
func (b *Bot) survey(ctx context.Context, app *application) (own scope, stale []scope, warnings []string, err error) {
	if err := b.checkDelivery(app); err != nil {
		return own, nil, nil, err
	}
	if b.key != nil && app.Endpoint == "" { // which Discord accepts only from a running bot
		warnings = append(warnings, "the application has no Interactions Endpoint URL yet; in the developer portal, set it to the public address of /interactions")
	}
	own, err = b.scope(ctx, app, b.cfg.GuildID)
	if noAccess(err) {
		err = rest.Fatalf("the bot is not in server %s; correct DISCORD_GUILD_ID, or invite it with %s", b.cfg.GuildID, app.invite())
	}
	if err != nil {
		return own, nil, warnings, err
	}
	most := fewServers
	if own.server == "" && len(own.slash) == 0 { // the first global start
		most = math.MaxInt
	}
	servers, err := b.servers(ctx, most)
	if err != nil {
		return own, nil, warnings, err
	}
	others, inUse := servers, false
	if own.server != "" {
		others = []string{""}
		inUse = app.Servers > 1 || app.Users > 0 || slices.ContainsFunc(servers, func(id string) bool { return id != own.server })
	} else if len(servers) > most {
		others = nil
	}
	for _, server := range others {
		switch s, err := b.scope(ctx, app, server); {
		case err != nil && !noAccess(err):
			return own, nil, warnings, err
		case len(s.slash) == 0:
		case inUse:
			warnings = append(warnings, "the global commands stay, as the bot is in use elsewhere, so they show twice in the server of DISCORD_GUILD_ID; try builds with an application of their own")
		default:
			stale = append(stale, s)
		}
	}
	return own, stale, warnings, nil
}

// checkDelivery refuses settings with which no interaction would reach the bot.
func (b *Bot) checkDelivery(app *application) error {
	switch {
	case b.key == nil && app.Endpoint != "":
		return rest.Fatalf("Discord sends interactions to an Interactions Endpoint URL, not the gateway; clear it under General Information in the developer portal, or set DISCORD_PUBLIC_KEY")
	case b.key != nil && app.Key != "" && !strings.EqualFold(app.Key, b.cfg.PublicKey):
		return rest.Fatalf("DISCORD_PUBLIC_KEY is not this application's; copy it from General Information in the developer portal")
	}
	return nil
}

func noAccess(err error) bool {
	return rest.HasCode(err, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeUnknownGuild)
}

func (b *Bot) scope(ctx context.Context, app *application, server string) (scope, error) {
	return b.callScope(ctx, server, &rest.Call{Path: app.commandsPath(server) + "?with_localizations=true"})
}

// overwrite replaces a scope's slash commands, and returns it as it then is.
func (b *Bot) overwrite(ctx context.Context, app *application, s scope, cmds []command) (scope, error) {
	all := append([]json.RawMessage{}, s.entry...)
	for _, c := range cmds {
		all = append(all, rest.Encode(c).Data)
	}
	s, err := b.callScope(ctx, s.server, &rest.Call{Method: http.MethodPut, Path: app.commandsPath(s.server), Body: rest.Encode(all)})
	if rest.Status(err) == http.StatusBadRequest && !rest.HasCode(err, 0, codeTooManyCreates) { // another try would fare no better
		err = rest.Fatalf("the commands were refused: %v", err)
	}
	return s, err
}

func (b *Bot) callScope(ctx context.Context, server string, call *rest.Call) (scope, error) {
	const entryPoint = 4
	s := scope{server: server}
	list, err := rest.Fetch[[]json.RawMessage](ctx, b.rest, call)
	for _, raw := range list {
		var c struct {
			command
			Type int `json:"type"`
		}
		if err := json.Unmarshal(raw, &c); err != nil {
			return s, fmt.Errorf("read the registered commands: %w", err)
		}
		if c.Type == entryPoint {
			s.entry = append(s.entry, raw)
		} else {
			s.slash = append(s.slash, c.command)
		}
	}
	return s, err
}

// commandsPath is where the commands of a server live, or with "" the global ones.
func (a *application) commandsPath(server string) string {
	if server == "" {
		return "/applications/" + a.ID + "/commands"
	}
	return "/applications/" + a.ID + "/guilds/" + server + "/commands"
}
