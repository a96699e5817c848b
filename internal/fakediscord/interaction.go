package fakediscord

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"leapfrog/internal/chat"
)

const (
	deadline  = 3 * time.Second
	tokenLife = 15 * time.Minute

	typeCommand      = 2
	typeComponent    = 3
	typeAutocomplete = 4

	respondMessage = 4
	respondThink   = 5
	respondSilent  = 6
	respondUpdate  = 7
	respondChoices = 8
	respondModal   = 9
)

// ErrMissed is what a player sees as "The application did not respond".
var ErrMissed = errors.New("the bot did not answer in time")

// An Interaction is a player's action on its way to the bot.
type Interaction struct {
	ID string

	err     error // why it was never sent
	record  *record
	event   []byte
	sent    time.Time
	acked   chan struct{}
	latency time.Duration
	shown   chan struct{}
	reply   Message
	choices []chat.Choice
}

// A record is what Discord keeps of an interaction. It is small, as a
// benchmark leaves a great many.
type record struct {
	id, token, what string
	kind            int
	focused         int // the type of the option being typed
	player          *Player
	created         time.Time
	clicked         string // a message's id

	installer *User // whose install it rests on, if any
	capped    bool  // it rests on no other, so its follow-ups are few
	forced    bool  // its messages are private, whatever the bot asks
	followUps int

	deliveries int
	excused    bool // a fault explains a missing or second response
	response   int  // the type of the first
	original   string
	watcher    *Interaction // until it has its reply
}

// Wait waits for the first response, be it only a deferral, and returns how
// long that took. After 3 s it returns [ErrMissed].
func (i *Interaction) Wait() (time.Duration, error) {
	if i.err != nil {
		return 0, i.err
	}
	select {
	case <-i.acked:
		return i.latency, nil
	case <-time.After(time.Until(i.sent.Add(deadline))):
	}
	d := i.record.player.d
	d.mu.Lock()
	defer d.mu.Unlock()
	if i.record.response != 0 {
		return i.latency, nil
	}
	return 0, fmt.Errorf("%s: %w", i.record.what, ErrMissed)
}

// Deferred reports whether the first response was a deferral.
func (i *Interaction) Deferred() bool {
	_, err := i.Wait()
	return err == nil && (i.record.response == respondThink || i.record.response == respondSilent)
}

// Reply waits, past any deferral, for the first message that the bot shows or
// changes with the interaction's token.
func (i *Interaction) Reply() (Message, error) {
	if _, err := i.Wait(); err != nil {
		return Message{}, err
	}
	select {
	case <-i.shown:
		return i.reply, nil
	case <-time.After(patience):
		return Message{}, fmt.Errorf("%s was deferred, and then: %w", i.record.what, ErrMissed)
	}
}

// Redeliver sends the interaction to the bot once more.
func (i *Interaction) Redeliver() {
	if i.err == nil {
		i.record.player.d.deliver(i.record, i.event)
	}
}

func (d *Discord) deliver(r *record, event []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.endpoints) == 0 {
		r.deliveries += d.dispatch(r.player.Channel.server, "INTERACTION_CREATE", event)
		return
	}
	r.deliveries++
	url := d.endpoints[0]
	d.endpoints = append(d.endpoints[1:], url)
	d.wg.Go(func() { d.post(url, r, event) })
}

type callbackJSON struct {
	Type int     `json:"type"`
	Data payload `json:"data"`
}

func (d *Discord) callback(req *request) result {
	r := d.interactions[req.PathValue("token")]
	if r == nil || r.id != req.PathValue("id") {
		return broken(http.StatusNotFound, codeUnknownInteraction, "Unknown interaction")
	}
	if res := d.respond(r, req); res.refused() || req.URL.Query().Get("with_response") != "true" {
		return res
	}
	var out struct {
		Interaction struct {
			ID        string `json:"id"`
			Type      int    `json:"type"`
			MessageID string `json:"response_message_id,omitempty"`
			Ephemeral bool   `json:"response_message_ephemeral"`
		} `json:"interaction"`
		Resource struct {
			Type    int          `json:"type"`
			Message *messageJSON `json:"message,omitempty"`
		} `json:"resource"`
	}
	out.Interaction.ID, out.Interaction.Type, out.Interaction.MessageID = r.id, r.kind, r.original
	if out.Resource.Type = r.response; r.response == respondMessage || r.response == respondUpdate {
		m := d.messages[r.original]
		out.Resource.Message, out.Interaction.Ephemeral = m.json(), m.only != nil
	}
	return success(out)
}

// respond applies an interaction's first response, by whichever way it came.
func (d *Discord) respond(r *record, req *request) result {
	if r.response != 0 {
		res := refuse(http.StatusBadRequest, codeAlreadyAcknowledged, "Interaction has already been acknowledged.")
		res.violation = r.deliveries < 2 && !r.excused
		return res
	}
	if d.now().Sub(r.created) > deadline {
		return refuse(http.StatusNotFound, codeUnknownInteraction, "Unknown interaction") // Violations reports it
	}
	kind, p := req.callback.Type, &req.callback.Data
	if !slices.Contains(legalResponses(r.kind), kind) {
		return invalid(findings{{"type", fmt.Sprintf("%d cannot answer an interaction of type %d", kind, r.kind)}})
	}
	var (
		m   *message
		res result
	)
	switch kind {
	case respondMessage:
		m, res = d.create(r.player.Channel, r, p)
	case respondThink:
		if p.Flags&^flagEphemeral != 0 {
			return invalid(findings{{"data.flags", "may only be ephemeral on a deferral"}})
		}
		m = d.store(r.player.Channel, r, p.Flags)
		m.thinking = true
	case respondSilent:
		r.original = r.clicked
	case respondUpdate:
		m = d.messages[r.clicked]
		res = d.update(m, p, true)
	case respondChoices:
		var f findings
		if f.choices(value(p.Choices), r.focused); p.Choices == nil {
			f.add("data.choices", "is required")
		}
		res = invalid(f)
	case respondModal:
		res = invalid(p.checkModal())
	}
	if res.refused() {
		return res
	}

	r.response = kind
	r.excused = r.excused || req.Context().Err() != nil // the bot gave up on this try, and cannot know
	if m != nil {
		r.original = m.id
	}
	i := r.watcher
	i.latency = time.Since(i.sent)
	for _, c := range value(p.Choices) {
		i.choices = append(i.choices, chat.Choice{Name: c.Name, Value: c.Value.text})
	}
	close(i.acked)
	if kind != respondThink && kind != respondSilent {
		r.show(m)
	}
	return result{}
}

func legalResponses(kind int) []int {
	switch kind {
	case typeCommand:
		return []int{respondMessage, respondThink, respondModal}
	case typeComponent:
		return []int{respondMessage, respondThink, respondSilent, respondUpdate, respondModal}
	}
	return []int{respondChoices}
}

// show gives the interaction its reply, if m is the first.
func (r *record) show(m *message) {
	if i := r.watcher; i != nil {
		if m != nil {
			i.reply = m.view()
		}
		close(i.shown)
		r.watcher = nil
	}
}

// marshal encodes this package's own types, which cannot fail.
func marshal[T any](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
