package bot

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/testkit"
)

// A club is a server in which the bot may give the role prize on mia's behalf.
type club struct {
	*fakediscord.Server
	bot         *process
	channel     *fakediscord.Channel
	prize, mods *fakediscord.Role
	mia, ann    *fakediscord.User
}

func newClub(t *testing.T) *club {
	d := newDiscord(t, fakediscord.Config{})
	c := &club{Server: d.Server(), bot: newProcess(t, d, Config{}), mia: d.User("mia"), ann: d.User("ann")}
	c.channel = c.Channel()
	c.ann.In(c.channel)
	c.BotRole().Grant(fakediscord.ManageRoles)
	c.mods = c.Role("mods").Grant(fakediscord.ManageServer | fakediscord.ManageRoles).Give(c.mia)
	c.prize = c.Role("prize")
	return c
}

func TestTheBotNeverHandsOutPower(t *testing.T) {
	t.Parallel()
	const view, send, admin = fakediscord.ViewChannel, fakediscord.SendMessages, fakediscord.Administrator
	type change struct {
		apply func(*club)
		want  error
	}
	testkit.Together(t, map[string]change{
		"a plain role":           {func(*club) {}, nil},
		"everyone's permissions": {func(c *club) { c.prize.Grant(fakediscord.Everyday) }, nil},
		"a denial":               {func(c *club) { c.channel.Overwrite(c.prize, 0, send) }, nil},
		"another role's channel": {func(c *club) { c.channel.Overwrite(c.mods, view, 0) }, nil},
		"the owner":              {func(c *club) { c.mods.Delete(); c.SetOwner(c.mia) }, nil},
		"an administrator":       {func(c *club) { c.mods.Revoke(fakediscord.ManageRoles).Grant(admin); c.TimeOut(c.mia, time.Hour) }, nil},
		"a timeout that is over": {func(c *club) { c.TimeOut(c.mia, -time.Hour) }, nil},

		"a permission":            {func(c *club) { c.prize.Grant(fakediscord.ManageMessages) }, chat.ErrRolePower},
		"an unknown permission":   {func(c *club) { c.prize.Grant(1 << 60) }, chat.ErrRolePower},
		"Administrator":           {func(c *club) { c.prize.Grant(admin); c.SetOwner(c.mia) }, chat.ErrRolePower},
		"what everyone has lost":  {func(c *club) { c.prize.Grant(send); c.Everyone().Revoke(send) }, chat.ErrRolePower},
		"a private channel":       {func(c *club) { c.channel.Overwrite(c.Everyone(), 0, view); c.channel.Overwrite(c.prize, view, 0) }, chat.ErrRolePower},
		"a way out of a mute":     {func(c *club) { c.channel.Overwrite(c.Role("muted"), 0, send); c.channel.Overwrite(c.prize, send, 0) }, chat.ErrRolePower},
		"everyone":                {func(c *club) { c.prize = c.Everyone() }, chat.ErrRoleSpecial},
		"an integration's":        {func(c *club) { c.prize = c.BotRole() }, chat.ErrRoleSpecial},
		"deleted":                 {func(c *club) { c.prize.Delete() }, chat.ErrRoleGone},
		"the bot may not":         {func(c *club) { c.BotRole().Revoke(fakediscord.ManageRoles) }, chat.ErrRolePermission},
		"the bot was removed":     {func(c *club) { c.RemoveBot() }, chat.ErrRolePermission},
		"above the bot":           {func(c *club) { c.BotRole().Grant(admin); c.prize.MoveAbove(c.BotRole()) }, chat.ErrRoleAboveBot},
		"above the manager":       {func(c *club) { c.mods.Grant(admin); c.prize.MoveAbove(c.mods) }, chat.ErrRoleAboveManager},
		"the manager's highest":   {func(c *club) { c.prize.Give(c.mia).MoveAbove(c.mods) }, chat.ErrRoleAboveManager},
		"the manager may not":     {func(c *club) { c.mods.Revoke(fakediscord.ManageRoles) }, chat.ErrRoleAboveManager},
		"the manager is silenced": {func(c *club) { c.TimeOut(c.mia, time.Hour) }, chat.ErrRoleAboveManager},
		"the manager has left":    {func(c *club) { c.Kick(c.mia) }, chat.ErrRoleAboveManager},
		"the manager is unknown":  {func(c *club) { c.mia = &fakediscord.User{} }, chat.ErrRoleAboveManager},
	}, func(t *testing.T, change change) {
		c := newClub(t)
		if err := c.bot.CheckRole(t.Context(), c.ID, c.prize.ID, c.mia.ID); err != nil {
			t.Fatal("at set-up:", err)
		}
		change.apply(c)
		if err := c.bot.GiveRole(t.Context(), c.ID, c.prize.ID, c.mia.ID, c.ann.ID); !errors.Is(err, change.want) {
			t.Errorf("GiveRole: %v, want %v", err, change.want)
		}
		given, asked := slices.Contains(c.prize.Holders(), "ann"), c.bot.discord.Calls(fakediscord.GiveRole) > 0
		if want := change.want == nil; given != want || asked != want {
			t.Errorf("given: %v, asked for: %v", given, asked)
		}
	})
}

func TestRolesAreSafeToRepeat(t *testing.T) {
	t.Parallel()
	c, ctx := newClub(t), t.Context()
	give := func() error { return c.bot.GiveRole(ctx, c.ID, c.prize.ID, c.mia.ID, c.ann.ID) }
	take := func() error { return c.bot.TakeRole(ctx, c.ID, c.prize.ID, c.ann.ID) }
	c.bot.discord.Inject(fakediscord.Fault{Route: fakediscord.GiveRole, Lose: true})
	if err := errors.Join(give(), give()); err != nil || len(c.prize.Holders()) != 1 {
		t.Errorf("after giving, %v have it: %v", c.prize.Holders(), err)
	}
	c.prize.Grant(fakediscord.ManageMessages) // which is no reason to leave it with her
	if err := errors.Join(take(), take()); err != nil || len(c.prize.Holders()) != 0 {
		t.Errorf("after taking, %v have it: %v", c.prize.Holders(), err)
	}
	c.prize.Revoke(fakediscord.ManageMessages)
	c.Kick(c.ann)
	if given, taken := give(), take(); !errors.Is(given, chat.ErrNotMember) || taken != nil {
		t.Errorf("for one who has left: %v, and %v", given, taken)
	}
}

func TestARoleThatCannotBeCheckedIsNotGiven(t *testing.T) {
	t.Parallel()
	testkit.Together(t, map[string]fakediscord.Route{
		"server": fakediscord.GetServer, "member": fakediscord.GetMember, "channels": fakediscord.ListChannels,
	}, func(t *testing.T, route fakediscord.Route) {
		c := newClub(t)
		c.bot.discord.Inject(fakediscord.Fault{Route: route, Status: http.StatusBadGateway, Times: -1})
		if err := c.bot.GiveRole(t.Context(), c.ID, c.prize.ID, c.mia.ID, c.ann.ID); rest.Status(err) != http.StatusBadGateway || len(c.prize.Holders()) > 0 {
			t.Errorf("%v have it: %v", c.prize.Holders(), err)
		}
	})
}

func TestTheOlderOfTwoRolesAtOnePositionIsHigher(t *testing.T) {
	older, newer := role{ID: "99", Position: 1}, role{ID: "100", Position: 1}
	if !older.above(newer) || newer.above(older) || older.above(older) {
		t.Error("the order is wrong")
	}
}
