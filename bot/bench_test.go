package bot

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"leapfrog/internal/chat"
	"leapfrog/internal/fakediscord"
)

// BenchmarkClick measures a click on a board of 11 buttons, from the fake to
// its answer, beside a plain discordgo bot that sends back the same board.
// The fake's own work is in both figures.
func BenchmarkClick(b *testing.B) {
	full := chat.Message{Text: "```\n" + strings.Repeat("|x|x|x|o|o|\n", 12) + "```", Private: true, Rows: make([][]chat.Button, 3)}
	for n := range 11 {
		full.Rows[n/4] = append(full.Rows[n/4], chat.Button{Label: strconv.Itoa(n), ID: fmt.Sprint("1/move/1234567890123456789/17/", n)})
	}
	handler := func(context.Context, chat.Request) chat.Reply {
		return chat.Reply{Update: true, Messages: []chat.Message{full}}
	}
	for _, name := range []string{"discordgo", "gateway", "http"} {
		b.Run(name, func(b *testing.B) {
			d := fakediscord.New(b, fakediscord.Config{SkipSpec: true})
			cfg := Config{}
			if name == "http" {
				cfg.PublicKey = d.PublicKey
			}
			p := newProcess(b, d, cfg).start(handler)
			if name == "http" {
				d.UseEndpoints(p.listen())
			}
			const clients, each = 16, 200 // enough players to stay under the flood limit
			server := d.Server()
			players, boards := make([]*fakediscord.Player, clients*each), make([]fakediscord.Message, clients*each)
			for i := range players {
				players[i] = d.User(strconv.Itoa(i)).In(server.Channel())
				boards[i] = players[i].Type("/go")
			}
			if name == "discordgo" {
				if err := p.stop(); err != nil {
					b.Fatal(err)
				}
				startPlainBot(b, d)
			}

			b.ReportAllocs()
			b.ResetTimer()
			var wg sync.WaitGroup
			for c := range clients {
				wg.Go(func() {
					for n := c; n < b.N; n += clients {
						if _, err := players[n%len(players)].Click(boards[n%len(players)], "0").Wait(); err != nil {
							b.Error(err)
							return
						}
					}
				})
			}
			wg.Wait()
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "clicks/s")
			if n := p.counted("throttled"); n > 0 {
				b.Errorf("%d clicks were throttled", n)
			}
		})
	}
}

// startPlainBot answers each click with the message as it was, and does nothing else.
func startPlainBot(b *testing.B, d *fakediscord.Discord) {
	s, err := discordgo.New("Bot " + d.Token)
	if err != nil {
		b.Fatal(err)
	}
	s.Client, s.Dialer, s.StateEnabled, s.ShouldReconnectOnError = d.Client(), &websocket.Dialer{}, false, false
	s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		// A failure shows as a missed click.
		_ = s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseUpdateMessage,
			Data: &discordgo.InteractionResponseData{Content: i.Message.Content, Components: i.Message.Components},
		})
	})
	if err := s.Open(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { s.Close() })
}
