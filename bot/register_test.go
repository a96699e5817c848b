package bot

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

func TestNewRefusesBadSettings(t *testing.T) {
	const secret, nowhere = "s3cret", "http://127.0.0.1:1"
	for want, cfg := range map[string]Config{
		"DISCORD_TOKEN is empty":  {APIURL: nowhere},
		"characters that no":      {APIURL: nowhere, Token: "“" + secret + "”"},
		"DISCORD_API_URL":         {APIURL: "user:" + secret + "@proxy", Token: secret},
		"DISCORD_GUILD_ID":        {APIURL: nowhere, Token: secret, GuildID: "My Server"},
		"DISCORD_PUBLIC_KEY":      {APIURL: nowhere, Token: secret, PublicKey: "abcd"},
		"needed with a list":      {APIURL: nowhere, Token: secret, Shards: []int{0}},
		"shard 2 is":              {APIURL: nowhere, Token: secret, ShardCount: 2, Shards: []int{2}},
		"shard 1 is listed twice": {APIURL: nowhere, Token: secret, ShardCount: 2, Shards: []int{1, 1}},
	} {
		if _, err := New(cfg); !errors.Is(err, ErrFatal) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestChangingTheServerSettingLeavesNoDuplicates(t *testing.T) {
	t.Parallel()
	d := newDiscord(t, fakediscord.Config{})
	a, b, take := d.Server(), d.Server(), sharedBudget()
	for _, setting := range []string{"", a.ID, b.ID, "", b.ID} {
		p := newProcess(t, d, Config{Token: "Bot " + d.Token, GuildID: setting, PublicKey: d.PublicKey, Take: take})
		if err := p.start(echo).stop(); err != nil {
			t.Fatal(err)
		}
		for _, s := range []*fakediscord.Server{a, b, nil} {
			var want []string
			if setting == "" || s != nil && s.ID == setting {
				want = []string{"go", "grid", "settings"}
			}
			if got := d.Commands(s); !slices.Equal(got, want) {
				t.Errorf("with the setting %q, server %v has %v, want %v", setting, s, got, want)
			}
		}
	}
}

func TestCommandsAreWrittenOnlyWhenTheyChange(t *testing.T) {
	t.Parallel()
	d := newDiscord(t, fakediscord.Config{})
	cmds := script(echo).Commands()
	cmds[0].Options[0].Choices, cmds[0].Options[0].Autocomplete = []chat.Choice{{Name: "a & b", Value: "a&b→"}}, false
	for _, c := range []struct {
		cmds []chat.Command
		puts int
	}{{cmds, 1}, {cmds, 1}, {script(echo).Commands(), 2}, {cmds[1:], 3}} {
		ids, err := newProcess(t, d, Config{}).setUp(t.Context(), c.cmds)
		if puts := d.Calls(fakediscord.PutCommands); err != nil || len(ids) != len(c.cmds) || puts != c.puts {
			t.Errorf("ids %v after %d writes, want %d: %v", ids, puts, c.puts, err)
		}
	}
}

func TestStartUp(t *testing.T) {
	t.Parallel()
	t.Run("waits out an outage and logs the invite", func(t *testing.T) {
		tb := newTable(t, false)
		tb.discord.Inject(fakediscord.Fault{Status: http.StatusServiceUnavailable, Times: maxTries + 1})
		tb.start(echo)
		tb.awaitLog("client_id=" + tb.discord.AppID + "&scope=bot+applications.commands&permissions=274877942784")
		if _, err := tb.ann.Slash("/settings").Wait(); err == nil {
			t.Error("a member without Manage Server sees /settings")
		}
	})
	for want, cfg := range map[string]Config{"Reset Token": {Token: "wrong"}, "invite it with https://": {GuildID: "123"}} {
		t.Run("fails with "+want, func(t *testing.T) {
			d := newDiscord(t, fakediscord.Config{})
			if err := newProcess(t, d, cfg).launch(script(echo)).wait(); !errors.Is(err, ErrFatal) || !strings.Contains(err.Error(), want) {
				t.Errorf("Run returned %v", err)
			}
		})
	}
}

func TestCheck(t *testing.T) {
	t.Parallel()
	d := newDiscord(t, fakediscord.Config{Shards: 2, IdentifiesUsed: 600})
	server, cmds := d.Server(), script(echo).Commands()
	check := func(cfg Config, want ...string) {
		t.Helper()
		r, err := newProcess(t, d, cfg).Check(t.Context(), cmds)
		if err != nil || r.Name != "Leapfrog" || !strings.Contains(r.Invite, d.AppID) || !slices.EqualFunc(r.Warnings, want, strings.Contains) {
			t.Errorf("got %+v, %v; want warnings of %q", r, err, want)
		}
	}
	check(Config{ShardCount: 1}, "not registered", "only 400 of", "advises 2 shards")
	if n := d.Calls(fakediscord.PutCommands) + d.Calls(fakediscord.Connect); n != 0 {
		t.Errorf("Check wrote or connected %d times", n)
	}
	p := newProcess(t, d, Config{PublicKey: d.PublicKey}).start(echo)
	check(Config{PublicKey: d.PublicKey}, "no Interactions Endpoint URL")
	d.UseEndpoints(p.listen())
	check(Config{PublicKey: d.PublicKey})
	check(Config{PublicKey: strings.Repeat("0", 64), GuildID: server.ID}, "not this application's", "not registered", "show twice")
	check(Config{}, "not the gateway", "only 400 of")
	if _, err := newProcess(t, d, Config{Token: "wrong"}).Check(t.Context(), cmds); !errors.Is(err, ErrFatal) {
		t.Errorf("with a wrong token: %v", err)
	}
}
