package bot

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
)

// locate fills in where req says that the bot can post, and reports whether the
// bot's own token reaches the channel's messages. An interaction shows the same
// permissions whether or not the bot is a member of its server or thread, so
// those are looked up.
func (d *dispatcher) locate(in *interaction, req *chat.Request) (visible bool) {
	var options named
	if in.Data.Resolved != nil {
		if err := json.Unmarshal(in.Data.Resolved, &options); err != nil {
			d.log.Warn("could not read all that a command's options name", "interaction", in.ID, "error", err)
		}
	}
	// A manager who is setting something up may have just invited the bot.
	settingUp := len(options.Channels)+len(options.Roles) > 0
	req.Guest = req.SharedDM || in.userInstallAlone() || in.Server != "" && !d.inServer(in.Server, settingUp)
	visible = !req.Guest
	if visible && in.Server != "" {
		shut := in.Channel.Type == discordgo.ChannelTypeGuildPrivateThread && !in.AppPermissions.mayGrant(discordgo.PermissionManageThreads)
		visible = in.Channel.visibleTo(in.AppPermissions) && (!shut || d.inThread(in.Server, in.ChannelID))
	}
	req.CannotPost = !visible || in.Server != "" && !in.Channel.openTo(in.AppPermissions)
	in.addNamed(req, options)
	return visible
}

// inServer reports whether the bot is a member. The gateway tells of every
// change, but over HTTP the list of servers may be an hour old.
func (d *dispatcher) inServer(server string, afresh bool) bool {
	listed := d.has(server)
	if d.key == nil || listed && !afresh {
		return listed
	}
	return d.recall(server, afresh, func(ctx context.Context) bool {
		in, err := d.Member(ctx, server)
		switch {
		case err != nil:
			d.log.Debug("could not ask whether the bot is in a server", "server", server, "error", err)
			return true // as it mostly is
		case in:
			d.Joined(server)
		case listed:
			d.Left(server)
		}
		return in
	})
}

// inThread reports whether the bot has been added to a private thread.
func (d *dispatcher) inThread(server, thread string) bool {
	return d.recall("thread "+thread, false, func(ctx context.Context) bool {
		active, err := rest.Fetch[struct {
			Joined []object `json:"members"`
		}](ctx, d.rest, &rest.Call{Path: "/guilds/" + server + "/threads/active"})
		if err != nil {
			d.log.Debug("could not ask whether the bot is in a thread", "thread", thread, "error", err)
		}
		return slices.Contains(active.Joined, object{thread})
	})
}

const (
	lookupTime = time.Second // for all tries of a question that a handler waits for
	lookupLife = 30 * time.Second
)

// A lookup is a question put to Discord, whose answer all who ask it share.
type lookup struct {
	asked  time.Time
	answer func() bool
}

// recall returns what ask answered lately, or else asks. It leaves time to defer the interaction.
func (d *dispatcher) recall(question string, afresh bool, ask func(context.Context) bool) bool {
	now := time.Now()
	d.mu.Lock()
	l, _ := d.lookups.Get(question)
	if afresh || now.Sub(l.asked) > lookupLife {
		l = lookup{now, sync.OnceValue(func() bool {
			ctx, cancel := context.WithTimeout(d.handling, lookupTime)
			defer cancel()
			return ask(ctx)
		})}
		d.lookups.Add(question, l)
	}
	d.mu.Unlock()
	return l.answer()
}
