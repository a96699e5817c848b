package bot

import (
	"net/http"
	"strings"
	"testing"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

func TestApplicationAndItsLinks(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for _, off := range []bool{false, true} {
			p := newProcess(t, newDiscord(t, fakediscord.Config{AppID: "77", NoUserInstall: off}), Config{})
			if id, err := p.Application(t.Context()); id != "77" || err != nil {
				t.Errorf("Application: %q, %v", id, err)
			}
			const link = "client_id=77&scope=applications.commands&integration_type=1"
			r, err := p.Check(t.Context(), nil)
			if err != nil || strings.HasSuffix(r.UserInstall, link) == off || strings.Contains(p.logged.String(), link) == off {
				t.Errorf("with user install off: %v, the link is %q: %v", off, r.UserInstall, err)
			}
		}
	})
}

func TestMember(t *testing.T) {
	simulate(t, func(t *testing.T) {
		d := newDiscord(t, fakediscord.Config{})
		p, first, left, last := newProcess(t, d, Config{}), d.Server(), d.Server(), d.Server()
		left.RemoveBot()
		for server, want := range map[string]bool{first.ID: true, left.ID: false, last.ID: true, "1": false} {
			if in, err := p.Member(t.Context(), server); in != want || err != nil {
				t.Errorf("Member(%s): %v, %v", server, in, err)
			}
		}
		d.Inject(fakediscord.Fault{Status: http.StatusForbidden})
		if _, err := p.Member(t.Context(), first.ID); err == nil {
			t.Error("a refusal was taken for an answer")
		}
	})
}

func TestWrote(t *testing.T) {
	simulate(t, func(t *testing.T) {
		tb := newTable(t, false)
		channel, hidden := tb.ann.Channel, tb.discord.Server().Channel()
		own, err := tb.Post(t.Context(), channel.ID, "", chat.Message{Text: "card"})
		if err != nil {
			t.Fatal(err)
		}
		hidden.SetBotPermissions(0)
		for at, want := range map[[2]string][2]bool{
			{channel.ID, own}: {true, true}, {channel.ID, channel.Say(tb.ann.User, "hi")}: {false, true}, {channel.ID, "1"}: {}, {hidden.ID, own}: {}, {"", ""}: {},
		} {
			if wrote, found, err := tb.Wrote(t.Context(), at[0], at[1]); wrote != want[0] || found != want[1] || err != nil {
				t.Errorf("Wrote(%v): %v, %v, %v", at, wrote, found, err)
			}
		}
		tb.discord.Inject(fakediscord.Fault{Status: http.StatusForbidden}) // from a proxy
		if _, _, err := tb.Wrote(t.Context(), channel.ID, own); err == nil {
			t.Error("a proxy's refusal was taken for an answer")
		}
	})
}
