package bot

import (
	"context"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// commandsPath is where the commands of a server live, or with "" the global ones.
func (a *application) commandsPath(server string) string {
	if server == "" {
		return "/applications/" + a.ID + "/commands"
	}
	return "/applications/" + a.ID + "/guilds/" + server + "/commands"
}

// mismatch says why interactions will not reach a bot with these settings, if so.
func (b *Bot) mismatch(app *application) string {
	switch {
	case b.key == nil && app.Endpoint != "":
		return "Discord sends interactions to an Interactions Endpoint URL, not the gateway; clear it in the developer portal, or set DISCORD_PUBLIC_KEY"
	case b.key != nil && !strings.EqualFold(app.Key, b.cfg.PublicKey):
		return "DISCORD_PUBLIC_KEY is not this application's; copy it from General Information in the developer portal"
	case b.key != nil && app.Endpoint == "":
		return "the application has no Interactions Endpoint URL yet; in the developer portal, set it to the public address of /interactions"
	}
	return ""
}

// setUp makes cmds the bot's only commands, and returns their ids by name.
func (b *Bot) setUp(ctx context.Context, cmds []chat.Command) (map[string]string, error) {
	app, err := b.application(ctx)
	if err != nil {
		return nil, err
	}
	if problem := b.mismatch(app); problem != "" {
		b.log.Warn(problem)
	}
	have, err := b.ownCommands(ctx, app)
	if err != nil {
		return nil, err
	}
	// An empty scope means that the setting is new, so commands may be left in
	// any server. Clearing them comes first, so that a crash cannot skip it.
	stale, err := b.otherScopes(ctx, app, len(have) == 0)
	if err != nil {
		return nil, err
	}
	for _, server := range stale {
		if _, err := b.overwrite(ctx, app, server, []command{}); err != nil {
			return nil, err
		}
	}
	if want := b.commandsOf(app, cmds); !sameCommands(have, want) {
		have, err = b.overwrite(ctx, app, b.cfg.GuildID, want)
		if err != nil {
			return nil, err
		}
		b.log.Info("registered commands", "count", len(have), "server", b.cfg.GuildID)
	}
	ids := map[string]string{}
	for _, c := range have {
		if c.ID != "" { // a mention without one would print as it is typed
			ids[c.Name] = c.ID
		}
	}
	return ids, nil
}

func (b *Bot) commands(ctx context.Context, app *application, server string) ([]command, error) {
	return rest.Fetch[[]command](ctx, b.rest, &rest.Call{Path: app.commandsPath(server) + "?with_localizations=true"})
}

func noAccess(err error) bool {
	return rest.HasCode(err, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeUnknownGuild)
}

// ownCommands lists the commands in the scope that the settings name.
func (b *Bot) ownCommands(ctx context.Context, app *application) ([]command, error) {
	have, err := b.commands(ctx, app, b.cfg.GuildID)
	if noAccess(err) {
		return nil, rest.Fatalf("the bot is not in server %s; correct DISCORD_GUILD_ID, or invite it with %s", b.cfg.GuildID, app.invite())
	}
	return have, err
}

// otherScopes lists the scopes besides the bot's own that hold commands: the
// global one, as "", and if thorough each server.
func (b *Bot) otherScopes(ctx context.Context, app *application, thorough bool) (found []string, err error) {
	var servers []string
	if thorough {
		servers, err = b.servers(ctx)
		if err != nil {
			return nil, err
		}
	}
	for _, server := range append(servers, "") {
		if server == b.cfg.GuildID {
			continue
		}
		have, err := b.commands(ctx, app, server)
		if err != nil && !noAccess(err) {
			return nil, err
		}
		if len(have) > 0 {
			found = append(found, server)
		}
	}
	return found, nil
}

func (b *Bot) overwrite(ctx context.Context, app *application, server string, cmds []command) ([]command, error) {
	have, err := rest.Fetch[[]command](ctx, b.rest, &rest.Call{Method: http.MethodPut, Path: app.commandsPath(server), Body: rest.Encode(cmds)})
	if rest.HasCode(err, discordgo.ErrCodeInvalidFormBody) {
		return nil, rest.Fatalf("the commands were refused: %v", err)
	}
	return have, err
}
