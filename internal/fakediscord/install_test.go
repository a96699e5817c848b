package fakediscord

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"leapfrog/internal/chat"
)

func TestEachPlaceTellsTheBotWhatDiscordWould(t *testing.T) {
	for place, want := range map[Place]struct {
		context       int
		owners, post  string
		sixthFollowUp string
	}{
		MemberServer:  {contextServer, "0", "200", "200"},
		HiddenChannel: {contextServer, "0", "403/50001", "200"},
		PrivateThread: {contextServer, "0", "403/50001", "200"},
		CommandsOnly:  {contextServer, "0", "403/50001", "200"},
		UserInstall:   {contextServer, "1", "403/50001", "400/40094"},
		FriendsDM:     {contextSharedDM, "1", "403/50001", "400/40094"},
		GroupDM:       {contextSharedDM, "1", "403/50001", "400/40094"},
	} {
		s := newScene(t, Config{SkipSpec: true})
		players := s.Seat(place, "cat", "dan")
		cat, dan := players[0], players[1]
		i := cat.Slash("/go")
		s.want("POST", callback(i), `{"type":4,"data":{"content":"hi",`+buttons+`}}`, "204")
		for range maxFollowUps {
			s.want("POST", hook(i), hi, "200")
		}
		click := dan.Click(dan.AwaitButton("Go"), "Go")
		s.want("POST", callback(click), `{"type":6}`, "204")
		owner := cat.ID // and not the one who pressed
		if want.owners == "0" {
			owner = cat.Channel.server.ID
		}
		if told := fmt.Sprintf(`"context":%d,"authorizing_integration_owners":{%q:%q}`, want.context, want.owners, owner); !bytes.Contains(click.event, []byte(told)) {
			t.Errorf("%s: %s lacks %s", place, click.event, told)
		}
		s.Advance(deadline)
		s.want("POST", hook(i), hi, want.sixthFollowUp)
		s.want("POST", "/channels/"+cat.Channel.ID+"/messages", hi, want.post)
		if (len(s.Refused()) == 0) != (place == MemberServer) {
			t.Errorf("%s: refused %q", place, s.Refused())
		}
		if typed := dan.Slash("/go"); (typed.err == nil) != (want.owners == "0") {
			t.Errorf("%s: a command without a user install: %v", place, typed.err)
		}
	}
}

func TestRepliesMayBeForcedPrivate(t *testing.T) {
	s := newScene(t, Config{})
	foreign := s.Seat(UserInstall, "cat")[0]
	for p, forced := range map[*Player]bool{
		foreign: false, foreign.Without(UseExternalApps): true, s.ann.Without(UseExternalApps): false,
		s.ann.Without(SendMessages): false, foreign.Without(SendMessages): true,
	} {
		i := p.Slash("/go")
		told := s.want("POST", callback(i)+"?with_response=true", `{"type":4,"data":`+hi+`}`, "200")
		if m, _ := i.Reply(); m.Private != forced || !bytes.Contains(told, fmt.Appendf(nil, `"response_message_ephemeral":%v`, forced)) {
			t.Errorf("%s sees %v, and the bot is told %s", p.Name, m, told)
		}
	}
}

func TestCommandsNameOnlyTheInstallsThatAreOn(t *testing.T) {
	s := newScene(t, Config{NoUserInstall: true})
	s.want("PUT", app+"/commands", `[{"name":"a","description":"d","integration_types":[0,1]}]`, "400/50035", "has off")
	s.want("PUT", app+"/commands", `[{"name":"a","description":"d","contexts":[2]}]`, "400/50035", "only with user install")
}

func TestOnlyThoseListedArePinged(t *testing.T) {
	s := newScene(t, Config{})
	server := s.ann.Channel.server
	loud, quiet := server.Role("loud").Mentionable(), server.Role("quiet")
	body := fmt.Sprintf(`{"content":"%s %s %s <@5> @everyone","allowed_mentions":{"parse":[],"users":[%q,"6"],"roles":[%q,%q]}}`,
		s.ann.Mention(), loud.Mention(), quiet.Mention(), s.ann.ID, loud.ID, quiet.ID)
	s.want("POST", s.messages(), body, "200")
	m := s.ann.Await("everyone")
	if got, want := fmt.Sprint(m.Ping, s.Pings()), fmt.Sprintf("{[%s] [%s]} [%s %s]", s.ann.ID, loud.ID, s.ann.Mention(), loud.Mention()); got != want {
		t.Errorf("pinged %s, want %s", got, want)
	}
	for edit, kept := range map[string]bool{body: true, `{"content":"` + s.ann.Mention() + ` everyone","allowed_mentions":{"parse":[]}}`: false} {
		s.want("PATCH", s.messages()+"/"+m.ID, edit, "200")
		if now := s.ann.Await("everyone").Ping; (now.Users != nil) != kept || len(s.Pings()) != 2 {
			t.Errorf("after an edit it mentions %v, and %v were pinged", now, s.Pings())
		}
	}
	s.want("POST", s.messages(), `{"content":"<@5>","allowed_mentions":{"parse":["users"]}}`, "200", "pings [<@5>]")
}

func TestTheBotGivesOnlyRolesBelowItsOwn(t *testing.T) {
	s := newScene(t, Config{})
	server := s.ann.Channel.server
	role := server.Role("prize")
	s.header.Set("X-Audit-Log-Reason", "a%20test")
	path := "/guilds/" + server.ID + "/members/" + s.ann.ID + "/roles/" + role.ID
	s.want("PUT", path, "", "403/50013")
	server.BotRole().Grant(ManageRoles)
	s.want("PUT", path, "", "204")
	role.MoveAbove(server.BotRole())
	s.want("DELETE", path, "", "403/50013")
	if got := fmt.Sprint(role.Holders()); got != "[ann]" {
		t.Errorf("%s have the role", got)
	}
	server.Kick(s.ann.User)
	s.want("PUT", path, "", "404/10007")
}

func TestTranslations(t *testing.T) {
	command := func(translated map[string]string, options int) []chat.Command {
		choices := many(25, func(n string) chat.Choice { return chat.Choice{Name: n, Value: n, Translated: translated} })
		return []chat.Command{{Name: "a", Description: "d", Translated: translated, Options: many(options, func(n string) chat.Option {
			return chat.Option{Name: "o" + n, Description: "d", Choices: choices}
		})}}
	}
	full := strings.Repeat("é", 100)
	if err := CheckCommands(command(map[string]string{"es": full, "pt-BR": full, "ja": full}, 3)); err != nil {
		t.Error(err)
	}
	wantError(t, "a long one", CheckCommands(command(map[string]string{"de": full + "!"}, 0)), "description_localizations.de has 101")
	wantError(t, "an unknown language", CheckCommands(command(map[string]string{"tlh": "x"}, 0)), "not one of Discord's locales")
	wantError(t, "the longest versions", CheckCommands(command(map[string]string{"de": full}, 4)), "8000")

	s := newScene(t, Config{SkipSpec: true})
	s.want("PUT", app+"/commands", `[{"name":"a","description":"d","description_localizations":{"es":"x"}}]`, "400/50035", "locales")
	s.want("PUT", app+"/commands", `[{"name":"a","description":"d","description_localizations":{"de":"Rätsel"}}]`, "200")
	for query, shown := range map[string]bool{"": false, "?with_localizations=true": true} {
		if list := s.want("GET", app+"/commands"+query, "", "200"); bytes.Contains(list, []byte("Rätsel")) != shown {
			t.Errorf("with %q: %s", query, list)
		}
	}
}
