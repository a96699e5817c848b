package bot

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

func TestIncompleteInteractionsAreDropped(t *testing.T) {
	const who = `"id":"1","token":"t","user":{"id":"2"}`
	for event, cause := range map[string]string{
		`null`: "type 0",
		`{"type":2,"id":"x","token":"t","user":{"id":"2"},"data":{"name":"a"}}`: "no id",
		`{"type":2,"id":"1","user":{"id":"2"},"data":{"name":"a"}}`:             "no token",
		`{"type":2,"id":"1","token":"t","member":{},"data":{"name":"a"}}`:       "no user",
		`{"type":2,` + who + `,"data":{}}`:                                      "no command",
		`{"type":2,` + who + `,"data":{"name":"a"},"guild_id":7}`:               "guild_id",
		`{"type":3,` + who + `,"data":{"custom_id":"a"}}`:                       "no message",
		`{"type":5,` + who + `,"data":{}}`:                                      "type 5",
	} {
		in, err := decode([]byte(event))
		if err == nil {
			err = in.check()
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a word of %q", event, err, cause)
		}
	}
}

func TestOddFieldsDropNothingThatCanBeAnswered(t *testing.T) {
	eachCase(t, transports(), func(t *testing.T, overHTTP bool) {
		tb := tableAt(t, newDiscord(t, fakediscord.Config{AllowMissed: true}), overHTTP)
		tb.start(func(_ context.Context, req chat.Request) chat.Reply {
			if req.Kind == chat.Press && (!req.MessagePrivate || req.Name != "ann") {
				t.Errorf("misread: %+v", req)
			}
			return chat.Reply{Update: true, Messages: []chat.Message{board("board", true)}}
		})
		m := tb.ann.Type("/go")
		rewrite := func(pairs ...string) {
			tb.discord.Rewrite(func(event []byte) []byte {
				for i := 0; i < len(pairs); i += 2 {
					if !strings.Contains(string(event), pairs[i]) {
						t.Errorf("%s lacks %s", event, pairs[i])
					}
				}
				return []byte(strings.NewReplacer(pairs...).Replace(string(event)))
			})
		}
		rewrite(`"public_flags":0`, `"public_flags":"0"`, `"components":[{"type":1`, `"components":[{"type":17`,
			`"nick":null`, `"nick":false`, `"flags":64`, `"flags":"64"`, `"app_permissions":"`, `"app_permissions":32768,"new":"`)
		tb.ann.Press("Move")

		rewrite(`"guild_id":"`, `"guild_id":[],"new":"`)
		i := tb.ann.Click(m, "Move")
		tb.awaitLog("interaction=" + i.ID + ` error="json: cannot unmarshal array into Go struct field interaction.guild_id`)
	})
}

// ask starts a bot that tells the test of each request.
func (tb table) ask() func(*fakediscord.Interaction) chat.Request {
	requests := make(chan chat.Request, 1)
	tb.start(func(_ context.Context, req chat.Request) chat.Reply {
		requests <- req
		return say(board("board", false))
	})
	return func(i *fakediscord.Interaction) chat.Request {
		tb.t.Helper()
		if _, err := i.Reply(); err != nil {
			tb.t.Fatal(err)
		}
		return <-requests
	}
}

func TestNamesLocalesAndWhatOptionsName(t *testing.T) {
	onBothTransports(t, func(t *testing.T, tb table) {
		ask, d, ann, server := tb.ask(), tb.discord, tb.ann, tb.ann.Channel.Server()
		ann.SetLocale("es-419").SetDisplayName("Ann A.")
		server.SetLocale("ja")
		if req := ask(ann.Slash("/go")); req.Name != "Ann A." || req.Locale != "es-419" || req.ServerLocale != "ja" {
			t.Errorf("%q speaks %s in a server that speaks %s", req.Name, req.Locale, req.ServerLocale)
		}
		server.SetNick(ann.User, "\u3164")
		if name := ask(ann.Slash("/go")).Name; name != "Ann A." {
			t.Errorf("with a blank nickname ann is %q", name)
		}
		server.SetNick(ann.User, "**a** @everyone")
		if here, inDM := ask(ann.Slash("/go")).Name, ask(ann.DM().Slash("/go")).Name; here != "**a** @everyone" || inDM != "Ann A." {
			t.Errorf("ann is %q here and %q in a DM", here, inDM)
		}

		robot, open, hidden, silent := d.Bot("robot"), server.Channel(), server.Channel(), server.Channel()
		hidden.Hide()
		silent.SetBotPermissions(fakediscord.ViewChannel)
		quiet, loud := server.Role("quiet"), server.Role("loud").Mentionable()
		for options, want := range map[string]chat.Request{
			"rival:" + ann.Mention():    {People: map[string]chat.Person{ann.ID: {Name: "**a** @everyone"}}},
			"rival:" + robot.Mention():  {People: map[string]chat.Person{robot.ID: {Name: "robot", Bot: true, Absent: true}}},
			"where:" + open.Mention():   {},
			"where:" + hidden.Mention(): {Closed: map[string]bool{hidden.ID: true}},
			"where:" + silent.Mention(): {Closed: map[string]bool{silent.ID: true}},
			"prize:" + loud.Mention():   {Options: map[string]string{"size": "5", "prize": loud.ID}},
			"prize:" + quiet.Mention():  {Unpingable: map[string]bool{quiet.ID: true}},
		} {
			req := ask(ann.Slash("/grid start 5 " + options))
			got := chat.Request{People: req.People, Closed: req.Closed, Unpingable: req.Unpingable}
			if want.Options != nil {
				got.Options = req.Options
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", options, diff)
			}
		}
	})
}
