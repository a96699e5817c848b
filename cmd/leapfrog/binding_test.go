package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"leapfrog/bot"
	"leapfrog/internal/chat"
	"leapfrog/internal/config"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/testkit"
)

// plant writes a record as the first release did.
func plant(t *testing.T, s store.Store, space, name, value string, alarm store.Alarm) {
	t.Helper()
	put := store.Put{Name: name, Value: []byte(`{"v":1,"d":` + value + `}`), Alarm: alarm}
	_, err := s.Commit(t.Context(), store.Commit{Space: space, Puts: []store.Put{put}})
	noError(t, err)
}

func TestAnotherApplicationIsRefusedUntilItAdopts(t *testing.T) {
	testkit.Slow(t)
	redis := storetest.StartRedis(t)
	first, second := fakediscord.New(t, fakediscord.Config{AppID: "11"}), fakediscord.New(t, fakediscord.Config{AppID: "22"})
	startServing(t, first, "REDIS_URL="+redis.URL()).stop()
	s := storetest.Open(t, redis.Config())
	plant(t, s, "s1", "settings", "{}", store.Alarm{})
	plant(t, s, "s2", game.PurgeID().Name(), "{}", store.Alarm{At: recordedAt})

	install(t, append(second.Env(), "REDIS_URL="+redis.URL())...)
	games := func() string { // the bot's own space has its rate limits
		backup := expect(t, "export", "", 0)
		return backup[strings.Index(backup, `{"space":"s1"`):strings.Index(backup, `{"records"`)]
	}
	before := games()
	expect(t, "serve", "", exitSettings, "belongs to application 11", "LEAPFROG_ADOPT_STORE=11")
	t.Setenv("LEAPFROG_ADOPT_STORE", config.Unbound)
	expect(t, "doctor", "", exitFailure, "LEAPFROG_ADOPT_STORE=11")
	if after := games(); after != before || second.Calls(fakediscord.Connect)+second.Calls(fakediscord.PutCommands) > 0 {
		t.Errorf("it got to work before it was refused; the store has:\n%s", after)
	}

	startServing(t, second, "REDIS_URL="+redis.URL(), "LEAPFROG_ADOPT_STORE=11").stop()
	expect(t, "doctor", "", 0, "bound to this application, 22", "LEAPFROG_ADOPT_STORE has done its work")
	install(t, append(first.Env(), "REDIS_URL="+redis.URL(), "LEAPFROG_ADOPT_STORE=11")...)
	expect(t, "serve", "", exitSettings, "belongs to application 22")
}

func TestAnUnboundStoreNeedsProof(t *testing.T) {
	// Each letter is a place in the store. The bot is a member of a server with its
	// own card (M), another bot's (o) or none (m). It is no member of a server that
	// is marked for deletion (c), as one with only its commands is, or unmarked (x).
	// A DM has its own card (D) or another bot's (d).
	for places, binds := range map[string]bool{
		"": true, "M": true, "m": true, "D": true, "MMx": true, "mmc": true, "MMo": true,
		"Mc": false, "Mccc": false, "Dccd": false, "Moo": false,
		"x": false, "o": false, "d": false, "cc": false, "mcc": false, "mx": false, "Mxx": false,
	} {
		d, s := fakediscord.New(t, fakediscord.Config{}), storetest.Bolt(t)
		b, err := bot.New(bot.Config{Token: d.Token, APIURL: d.URL})
		noError(t, err)
		for i, place := range places {
			plantPlace(t, d, b, s, place, fmt.Sprint("player", i))
		}
		err = bindStore(t.Context(), config.Config{}, s, b, slog.New(slog.DiscardHandler))
		bound, errRead := store.ReadBinding(t.Context(), s)
		noError(t, errRead)
		if binds && (err != nil || bound.Application != d.AppID) {
			t.Errorf("%q: not bound: %v", places, err)
		}
		if binds {
			continue
		}
		if failureStatus(err) != exitSettings || !strings.Contains(fmt.Sprint(err), "LEAPFROG_ADOPT_STORE=unbound") || bound.Application != "" {
			t.Errorf("%q: bound to %q, with the error %v", places, bound.Application, err)
		}
		noError(t, bindStore(t.Context(), config.Config{AdoptStore: config.Unbound}, s, b, slog.New(slog.DiscardHandler)))
	}
}

func plantPlace(t *testing.T, d *fakediscord.Discord, b *bot.Bot, s store.Store, place rune, player string) {
	server := d.Server()
	channel, space := server.Channel(), "s"+server.ID
	if place == 'D' || place == 'd' {
		channel = d.User(player).DM().Channel
		space = "d" + channel.ID
	}
	card := func(message string) {
		plant(t, s, space, "card/1", fmt.Sprintf(`{"channel":%q,"message":%q}`, channel.ID, message), store.Alarm{})
	}
	plant(t, s, space, "member/1", `{"player":"1"}`, store.Alarm{})
	switch place {
	case 'M', 'D':
		message, err := b.Post(t.Context(), channel.ID, "", chat.Message{Text: "card"})
		noError(t, err)
		card(message)
	case 'o', 'd':
		card(channel.Say(d.User("another bot"), "card"))
	case 'c':
		plant(t, s, space, game.PurgeID().Name(), "{}", store.Alarm{At: time.Now().Add(time.Hour)})
		server.RemoveBot()
	case 'x':
		server.RemoveBot()
	}
}

func TestAnOutageIsNoVerdictOnTheStore(t *testing.T) {
	d, s := fakediscord.New(t, fakediscord.Config{}), storetest.Bolt(t)
	b, err := bot.New(bot.Config{Token: d.Token, APIURL: d.URL})
	noError(t, err)
	plantPlace(t, d, b, s, 'm', "")
	d.Inject(fakediscord.Fault{Route: fakediscord.ListServers, Status: http.StatusForbidden})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	noError(t, bindStore(ctx, config.Config{}, s, b, slog.New(slog.DiscardHandler)))
	if n := d.Calls(fakediscord.ListServers); n != 2 {
		t.Errorf("it asked %d times", n)
	}
}
