package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"leapfrog/bot"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
)

// Each of these costs a call to Discord.
const (
	serversAsked = 15
	dmsAsked     = 5
	cardsAsked   = 3 // in each
)

// evidence is what Discord says of a sample of a store's servers and DMs.
type evidence struct {
	empty   bool // the store holds no games
	servers int  // in the sample
	joined  int  // of those, the bot is in
	signed  int  // servers and DMs with a card that this application wrote
	bare    int  // servers that the bot is in, with no card to ask about
	foreign int  // servers and DMs whose latest card another application wrote
}

// plain reports whether the games are plainly the bot's. Membership alone proves
// little, as a test bot often shares a server with the real one. A server that is
// marked for deletion counts against the bot too, as a test bot marks them all.
func (e evidence) plain() bool {
	ours, others := e.signed+e.bare, e.servers-e.joined+e.foreign
	return ours > others && (e.signed > 0 || 2*ours > e.servers)
}

func (e evidence) String() string {
	return fmt.Sprintf("servers asked about: %d; with this bot in them: %d; places with a card that it wrote: %d", e.servers, e.joined, e.signed)
}

func gatherEvidence(ctx context.Context, s store.Store, b *bot.Bot) (evidence, error) {
	spaces, err := s.Spaces(ctx)
	if err != nil {
		return evidence{}, err
	}
	e := evidence{empty: !slices.ContainsFunc(spaces, func(space string) bool { return space != store.OwnSpace })}
	for _, space := range sample(spaces, game.Server, serversAsked) {
		if err := e.addServer(ctx, s, b, space); err != nil {
			return e, err
		}
	}
	for _, space := range sample(spaces, game.DM, dmsAsked) {
		if _, err := e.addCards(ctx, s, b, space); err != nil {
			return e, err
		}
	}
	return e, nil
}

// sample returns up to n spaces in which idOf finds one of Discord's ids, evenly spread.
func sample(spaces []string, idOf func(string) (string, bool), n int) (some []string) {
	spaces = slices.DeleteFunc(slices.Clone(spaces), func(space string) bool {
		id, ok := idOf(space)
		return !ok || strings.Trim(id, "0") == "" || strings.Trim(id, "0123456789") != ""
	})
	n = min(n, len(spaces))
	for i := range n {
		some = append(some, spaces[i*len(spaces)/n])
	}
	return some
}

func (e *evidence) addServer(ctx context.Context, s store.Store, b *bot.Bot, space string) error {
	e.servers++
	server, _ := game.Server(space)
	joined, err := b.Member(ctx, server)
	if err != nil || !joined {
		return err
	}
	e.joined++
	asked, err := e.addCards(ctx, s, b, space)
	if asked == 0 {
		e.bare++
	}
	return err
}

// addCards asks who wrote a few of a space's cards.
func (e *evidence) addCards(ctx context.Context, s store.Store, b *bot.Bot, space string) (asked int, err error) {
	cards, err := s.List(ctx, store.Range{Space: space, Prefix: game.CardRecord(""), Limit: 1000})
	if err != nil {
		return 0, err
	}
	for _, r := range slices.Backward(cards) { // the older, the likelier deleted
		var card struct {
			D struct{ Channel, Message string }
		}
		if json.Unmarshal(r.Value, &card) != nil || card.D.Message == "" {
			continue
		}
		asked++
		wrote, found, err := b.Wrote(ctx, card.D.Channel, card.D.Message)
		if wrote {
			e.signed++
		} else if found {
			e.foreign++
		}
		if found || err != nil || asked == cardsAsked {
			return asked, err
		}
	}
	return asked, nil
}
