package bot

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"leapfrog/bot/internal/rest"
)

const (
	maxInteraction  = 1 << 20
	signatureWindow = 5 * time.Minute
)

// ServeHTTP is the endpoint to which Discord posts interactions, when
// Config.PublicKey is set. It answers 401 unless a request has a fresh, valid
// signature, and 503 while the bot is not running.
func (b *Bot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if b.key == nil {
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "interactions come by POST", http.StatusMethodNotAllowed)
		return
	}
	data, err := b.verify(w, r)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		http.Error(w, "the body is over 1 MiB", http.StatusRequestEntityTooLarge)
		return
	} else if err != nil {
		b.log.Debug("refused an HTTP interaction", "error", err)
		http.Error(w, "invalid request signature", http.StatusUnauthorized)
		return
	}
	in, err := decode(data)
	if err != nil {
		b.drop(in, err)
		http.Error(w, "the body is not an interaction", http.StatusBadRequest)
		return
	}
	if in.Type == discordgo.InteractionPing {
		writeResponse(w, rest.Encode(response[json.RawMessage]{Type: discordgo.InteractionResponsePong}).Data)
		return
	}
	d := b.dispatcher.Load()
	if d == nil {
		http.Error(w, "the bot is starting or stopping", http.StatusServiceUnavailable)
		return
	}
	inline := make(chan []byte, 1)
	if !d.take(in, inline) {
		inline <- nil
	}
	select {
	case response := <-inline:
		writeResponse(w, response)
	case <-r.Context().Done():
	}
}

// verify returns the body of r if Discord signed it lately.
func (b *Bot) verify(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	stamp := r.Header.Get("X-Signature-Timestamp")
	unix, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil {
		return nil, errors.New("the timestamp is missing or malformed")
	}
	signature, err := hex.DecodeString(r.Header.Get("X-Signature-Ed25519"))
	if err != nil || len(signature) != ed25519.SignatureSize {
		return nil, errors.New("the signature is missing or malformed")
	}
	signed := bytes.NewBufferString(stamp)
	if _, err := signed.ReadFrom(http.MaxBytesReader(w, r.Body, maxInteraction)); err != nil {
		return nil, err
	}
	if !ed25519.Verify(b.key, signed.Bytes(), signature) {
		return nil, errors.New("the signature does not match DISCORD_PUBLIC_KEY")
	}
	fresh := func() bool { return b.Now().Sub(time.Unix(unix, 0)).Abs() <= signatureWindow }
	if !fresh() {
		// Discord did sign it, so it may be the bot's clock that is out.
		ctx, cancel := context.WithTimeout(r.Context(), deferAfter)
		defer cancel()
		b.rest.CheckClock(ctx)
	}
	if !fresh() {
		return nil, errors.New("the timestamp is far from Discord's clock")
	}
	return signed.Bytes()[len(stamp):], nil
}

// writeResponse sends an interaction's first response, or says with nil that
// it goes by the callback route.
func writeResponse(w http.ResponseWriter, response []byte) {
	if response == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	w.Header().Set("Content-Type", rest.JSONType)
	_, _ = w.Write(response) // if Discord has hung up, it has told the player
}
