package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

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

// restart starts and stops a bot with a value of DISCORD_GUILD_ID.
func restart(t *testing.T, d *fakediscord.Discord, server string) {
	t.Helper()
	d.Advance(time.Second) // each counts its calls alone
	if _, err := newProcess(t, d, Config{Token: "Bot " + d.Token, GuildID: server}).setUp(t.Context(), script(echo).Commands()[:1]); err != nil {
		t.Fatal(err)
	}
}

func TestChangingTheServerSettingLeavesNoDuplicates(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		only := d.Server()
		for _, setting := range []string{"", only.ID, "", only.ID} {
			restart(t, d, setting)
			if here, global := d.Commands(only), d.Commands(nil); len(here) != 1 || (len(global) == 1) != (setting == "") {
				t.Errorf("with the setting %q, the server has %v, and a DM %v", setting, here, global)
			}
		}
	})
}

func TestATrialInOneServerTakesNoCommandsFromElsewhere(t *testing.T) {
	type discord = *fakediscord.Discord
	eachCase(t, map[string]func(discord){
		"another server": func(d discord) { d.Server() },
		"commands only":  func(d discord) { d.CommandsOnlyServer() },
		"a user install": func(d discord) { d.User("ann").Install() },
	}, func(t *testing.T, use func(discord)) {
		d := newDiscord(t, fakediscord.Config{})
		trial := d.Server()
		use(d)
		restart(t, d, "")
		if restart(t, d, trial.ID); len(d.Commands(nil)) != 1 || len(d.Commands(trial)) != 2 {
			t.Errorf("in the trial its server has %v, and a DM %v", d.Commands(trial), d.Commands(nil))
		}
		if restart(t, d, ""); len(d.Commands(trial)) != 1 {
			t.Errorf("after the trial its server has %v", d.Commands(trial))
		}
	})
	d := newDiscord(t, fakediscord.Config{})
	live, trial := d.Server(), d.Server()
	restart(t, d, live.ID)
	if restart(t, d, trial.ID); len(d.Commands(live)) != 1 {
		t.Errorf("the live bot's one server has %v", d.Commands(live))
	}
}

func TestALargeBotSearchesItsServersOnlyOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		for range fewServers + 1 {
			d.Server()
		}
		restart(t, d, "")
		restart(t, d, "")
		if n := d.Calls(fakediscord.ListCommands); n != fewServers+3 {
			t.Errorf("commands were listed %d times", n)
		}
	})
}

func TestTheEntryPointCommandIsKept(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		only := d.Server()
		d.EnableActivities()
		for _, c := range []struct {
			setting string
			puts    int
		}{{"", 1}, {"", 1}, {only.ID, 3}, {only.ID, 3}} {
			restart(t, d, c.setting)
			if got, puts := fmt.Sprint(d.Commands(only)), d.Calls(fakediscord.PutCommands); got != "[go launch]" || puts != c.puts {
				t.Errorf("with the setting %q the server has %s, after %d writes", c.setting, got, puts)
			}
		}
	})
}

func TestSettingsThatWouldAnswerNobodyAreRefused(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, true)
		for cure, cfg := range map[string]Config{"not this application's": {PublicKey: strings.Repeat("0", 64)}, "not the gateway": {}} {
			p := newProcess(t, tb.discord, cfg)
			_, checked := p.Check(t.Context(), nil)
			_, signedIn := p.Application(t.Context())
			for _, err := range []error{checked, signedIn, p.launch(script(echo)).wait()} {
				if !errors.Is(err, ErrFatal) || !strings.Contains(err.Error(), cure) {
					t.Errorf("got %v, want a refusal that says %q", err, cure)
				}
			}
		}
		if n := tb.discord.Calls(fakediscord.PutCommands) + tb.discord.Calls(fakediscord.Connect); n != 0 {
			t.Errorf("a refused bot wrote or connected %d times", n)
		}
	})
}

func TestCommandsAreWrittenOnlyWhenTheyChange(t *testing.T) {
	simulate(t, func(t *testing.T) {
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
	})
}

func TestTranslationsAreRegisteredOnce(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		translated := func(german string) []chat.Command {
			in := map[string]string{"es": "ñ", "pt-BR": "ã", "fr": "é", "de": german, "ru": "ж", "tr": "ı", "ja": "盤", "ko": "판", "tlh": "q", "it": "Size", "nl": "Grid", "pl": "3 (easy)"}
			cmds := script(echo).Commands()
			start := &cmds[1].Subcommands[0]
			cmds[1].Translated, start.Translated, start.Options[0].Translated = in, in, in
			start.Options[0].Choices[0].Translated = in
			return cmds
		}
		p := newProcess(t, d, Config{})
		for n, german := range []string{"ä", "ä", "ö", "ö"} {
			if _, err := p.setUp(t.Context(), translated(german)); err != nil || d.Calls(fakediscord.PutCommands) != n/2+1 {
				t.Fatalf("start %d made write %d: %v", n+1, d.Calls(fakediscord.PutCommands), err)
			}
		}
		own, err := p.scope(t.Context(), p.app.Load(), "")
		if err != nil {
			t.Fatal(err)
		}
		want := map[string]string{"es-ES": "ñ", "es-419": "ñ", "pt-BR": "ã", "fr": "é", "de": "ö", "ru": "ж", "tr": "ı", "ja": "盤", "ko": "판"}
		have := own.slash
		start := have[1].Options[0]
		for _, got := range []map[string]string{have[1].Descriptions, start.Descriptions, start.Options[0].Descriptions, start.Options[0].Choices[0].Names} {
			maps.DeleteFunc(got, func(locale, _ string) bool { return locale == "it" || locale == "nl" || locale == "pl" }) // English in places
			if !maps.Equal(got, want) {
				t.Errorf("registered %v", got)
			}
		}
	})
}

func TestDiscordsOwnSpellingOfACommandIsNoChange(t *testing.T) {
	var have, want []command
	err := errors.Join(
		json.Unmarshal([]byte(`[{"id":"1","name":"a","contexts":[2,0],"description_localizations":null,"options":[{"choices":[{"value":"\u2192"}]}]}]`), &have),
		json.Unmarshal([]byte(`[{"name":"a","contexts":[0,2],"options":[{"choices":[{"value":"→"}]}]}]`), &want))
	if err != nil || !sameCommands(have, want) {
		t.Errorf("%+v is not %+v: %v", have, want, err)
	}
}

func TestCommandsGoWhereverTheApplicationAllows(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for off, want := range map[bool]string{false: "[0 1] [0 1 2], [0 1] [0]", true: "[0] [0 1], [0] [0]"} {
			p := newProcess(t, newDiscord(t, fakediscord.Config{NoUserInstall: off}), Config{})
			if _, err := p.setUp(t.Context(), script(echo).Commands()); err != nil {
				t.Fatal(err)
			}
			own, _ := p.scope(t.Context(), p.app.Load(), "")
			have := own.slash
			if got := fmt.Sprintf("%v %v, %v %v", have[0].IntegrationTypes, have[0].Contexts, have[2].IntegrationTypes, have[2].Contexts); got != want {
				t.Errorf("installs and contexts of a plain and a manager's command: %s, want %s", got, want)
			}
		}
	})
}

func TestEmptyCommandIDsAreLeftOut(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		proxy := serve(t, d, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPut {
				fmt.Fprint(w, `[{"name":"go","id":""},{"name":"grid","id":"7"}]`)
			} else {
				fmt.Fprint(w, `[]`)
			}
		}))
		p := newProcess(t, d, Config{APIURL: proxy})
		p.app.Store(&application{ID: "1"})
		if ids, err := p.setUp(t.Context(), script(echo).Commands()); err != nil || !maps.Equal(ids, map[string]string{"grid": "7"}) {
			t.Errorf("ids %v: %v", ids, err)
		}
	})
}

func TestStartUp(t *testing.T) {
	runCase(t, "waits out an outage and logs the invite", func(t *testing.T) {
		tb := newTable(t, false)
		tb.discord.Inject(fakediscord.Fault{Status: http.StatusServiceUnavailable, Times: maxTries + 1})
		tb.start(echo)
		tb.awaitLog("client_id=" + tb.discord.AppID + "&scope=bot+applications.commands&permissions=274877942784")
		if _, err := tb.ann.Slash("/settings").Wait(); err == nil {
			t.Error("a member without Manage Server sees /settings")
		}
	})
	for name, fault := range map[string]fakediscord.Fault{"a page": {HTML: true}, "a refusal": {Route: fakediscord.GatewayInfo}} {
		runCase(t, "names the cause of a long wait, told by "+name, func(t *testing.T) {
			d := newDiscord(t, fakediscord.Config{})
			fault.Status, fault.RetryAfter, fault.Times = http.StatusTooManyRequests, time.Hour, -1
			d.Inject(fault)
			p := newProcess(t, d, Config{}).launch(script(echo))
			p.awaitLog("wait=1h0m0s")
			p.awaitLog("share with other people's bots")
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if _, err := newProcess(t, d, Config{}).Check(ctx, nil); err == nil || !strings.Contains(err.Error(), "1h0m0s: Discord may have blocked") {
				t.Errorf("Check: %v", err)
			}
		})
	}
	for want, cfg := range map[string]Config{"Reset Token": {Token: "wrong"}, "invite it with https://": {GuildID: "123"}} {
		runCase(t, "fails with "+want, func(t *testing.T) {
			d := newDiscord(t, fakediscord.Config{})
			if err := newProcess(t, d, cfg).launch(script(echo)).wait(); !errors.Is(err, ErrFatal) || !strings.Contains(err.Error(), want) {
				t.Errorf("Run returned %v", err)
			}
		})
	}
}

func TestCheck(t *testing.T) {
	simulate(t, func(t *testing.T) {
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
		check(Config{PublicKey: d.PublicKey, GuildID: server.ID}, "not registered", "show twice")
		d.Server()
		check(Config{PublicKey: d.PublicKey, GuildID: server.ID}, "global commands stay", "not registered")
		if _, err := newProcess(t, d, Config{Token: "wrong"}).Check(t.Context(), cmds); !errors.Is(err, ErrFatal) {
			t.Errorf("with a wrong token: %v", err)
		}
	})
}
