// Plainbot is the load benchmark's yardstick: a discordgo bot that answers each
// click with the message as it was, and does nothing else.
package main

import (
	"log"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"syscall"

	"github.com/bwmarrin/discordgo"
)

// A detour sends every request to the fake.
type detour struct {
	host string
	next http.RoundTripper
}

func (d detour) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = "http", d.host, d.host
	return d.next.RoundTrip(req)
}

func main() {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	fake, err := url.Parse(os.Getenv("DISCORD_API_URL"))
	if err != nil || fake.Hostname() != "127.0.0.1" {
		log.Fatal("DISCORD_API_URL must be the fake's, on loopback")
	}
	s, _ := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN")) // never fails
	// It keeps its connections and no state, so that it is hard to beat.
	s.Client.Transport = detour{fake.Host, &http.Transport{MaxIdleConnsPerHost: 256}}
	s.StateEnabled, s.ShouldReconnectOnError = false, false
	s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		// A failure shows as a missed click.
		_ = s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseUpdateMessage,
			Data: &discordgo.InteractionResponseData{Content: i.Message.Content, Components: i.Message.Components},
		})
	})
	if err := s.Open(); err != nil {
		log.Fatal(err)
	}
	<-stop
	s.Close()
}
