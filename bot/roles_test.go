package bot

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	"leapfrog/bot/internal/rest"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/role"
)

// A club is a server in which the bot has made a role.
type club struct {
	*fakediscord.Server
	bot   *process
	prize *fakediscord.Role
	ann   *fakediscord.User
}

func newClub(t *testing.T) *club {
	d := newDiscord(t, fakediscord.Config{})
	c := &club{Server: d.Server(), bot: newProcess(t, d, Config{}), ann: d.User("ann")}
	c.ann.In(c.Channel())
	c.BotRole().Grant(fakediscord.ManageRoles)
	id, err := c.bot.MakeRole(t.Context(), c.ID, "prize", false)
	if c.prize = c.RoleNamed("prize"); err != nil || c.prize.ID != id {
		t.Fatal(id, err)
	}
	return c
}

func TestTheBotNeverHandsOutPower(t *testing.T) {
	type change struct {
		apply func(*club)
		want  error
	}
	eachCase(t, map[string]change{
		"as it was made":        {func(*club) {}, nil},
		"a permission":          {func(c *club) { c.prize.Grant(fakediscord.ManageMessages) }, role.ErrPower},
		"an unknown permission": {func(c *club) { c.prize.Grant(1 << 60) }, role.ErrPower},
		"deleted":               {func(c *club) { c.prize.Delete() }, role.ErrGone},
		"the bot may not":       {func(c *club) { c.BotRole().Revoke(fakediscord.ManageRoles) }, role.ErrPermission},
		"the bot was removed":   {func(c *club) { c.RemoveBot() }, role.ErrPermission},
		"above the bot":         {func(c *club) { c.prize.MoveAbove(c.BotRole()) }, role.ErrPermission},
		"two-factor":            {func(c *club) { c.RequireTwoFactor() }, role.ErrTwoFactor},
		"the member has left":   {func(c *club) { c.Kick(c.ann) }, role.ErrNotMember},
	}, func(t *testing.T, change change) {
		c := newClub(t)
		change.apply(c)
		if err := c.bot.GiveRole(t.Context(), c.ID, c.prize.ID, c.ann.ID); !errors.Is(err, change.want) {
			t.Errorf("GiveRole: %v, want %v", err, change.want)
		}
		if given := slices.Contains(c.prize.Holders(), "ann"); given != (change.want == nil) {
			t.Errorf("given: %v", given)
		}
	})
}

func TestRolesAreSafeToRepeat(t *testing.T) {
	c, ctx := newClub(t), t.Context()
	give := func() error { return c.bot.GiveRole(ctx, c.ID, c.prize.ID, c.ann.ID) }
	take := func() error { return c.bot.TakeRole(ctx, c.ID, c.prize.ID, c.ann.ID) }
	c.bot.discord.Inject(fakediscord.Fault{Route: fakediscord.GiveRole, Lose: true})
	if err := errors.Join(give(), give()); err != nil || len(c.prize.Holders()) != 1 {
		t.Errorf("after giving, %v have it: %v", c.prize.Holders(), err)
	}
	c.prize.Grant(fakediscord.ManageMessages) // which is no reason to leave it with her
	if err := errors.Join(take(), take()); err != nil || len(c.prize.Holders()) != 0 {
		t.Errorf("after taking, %v have it: %v", c.prize.Holders(), err)
	}
	if c.Kick(c.ann); take() != nil {
		t.Error("taking it from one who has left failed")
	}
}

func TestARoleThatCannotBeCheckedIsNotGiven(t *testing.T) {
	c := newClub(t)
	c.bot.discord.Inject(fakediscord.Fault{Route: fakediscord.GetServer, Status: http.StatusBadGateway, Times: -1})
	if err := c.bot.GiveRole(t.Context(), c.ID, c.prize.ID, c.ann.ID); rest.Status(err) != http.StatusBadGateway || len(c.prize.Holders()) > 0 {
		t.Errorf("%v have it: %v", c.prize.Holders(), err)
	}
}

func TestAServerHasOnlySoManyRoles(t *testing.T) {
	c := newClub(t)
	for range 250 {
		c.Role("another")
	}
	if _, err := c.bot.MakeRole(t.Context(), c.ID, "one more", false); !errors.Is(err, role.ErrLimit) {
		t.Error(err)
	}
}
