package fakediscord

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"mime"
	"mime/multipart"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"leapfrog/internal/chat"
)

// A Route is a kind of request, for [Discord.Calls] and for faults.
type Route string

// The REST routes.
const (
	Callback     Route = "callback" // an interaction's first response
	FollowUp     Route = "follow-up"
	GetReply     Route = "get reply"
	EditReply    Route = "edit reply" // with an interaction's token
	DeleteReply  Route = "delete reply"
	Post         Route = "post"
	Edit         Route = "edit" // with the bot's token
	GetMessage   Route = "get message"
	GetServer    Route = "get server"
	MakeRole     Route = "make role"
	ListThreads  Route = "list threads"
	GiveRole     Route = "give role"
	TakeRole     Route = "take role"
	ListCommands Route = "list commands"
	PutCommands  Route = "put commands"
	ListServers  Route = "list servers"
	Application  Route = "application"
	GatewayInfo  Route = "gateway info"
)

const (
	globalLimit = 50 // requests a second
	banLimit    = 10_000
)

var userAgent = regexp.MustCompile(`^DiscordBot \(\S+, \S+\)`)

// A request is a REST request with its body read. Its route says which of
// the last three fields is set.
type request struct {
	*http.Request
	json     []byte
	callback callbackJSON
	payload  *payload
	commands []command
}

func (d *Discord) routes() http.Handler {
	const reply = "/webhooks/{app}/{token}/messages/{message}"
	mux := http.NewServeMux()
	for _, e := range []struct {
		route        Route
		method, path string
		serve        func(*request) result
	}{
		{Callback, "POST", "/interactions/{id}/{token}/callback", d.callback},
		{FollowUp, "POST", "/webhooks/{app}/{token}", d.followUp},
		{GetReply, "GET", reply, d.onReply(getReply)},
		{EditReply, "PATCH", reply, d.onReply(d.editReply)},
		{DeleteReply, "DELETE", reply, d.onReply(deleteReply)},
		{Post, "POST", "/channels/{channel}/messages", d.postMessage},
		{Edit, "PATCH", "/channels/{channel}/messages/{message}", d.editMessage},
		{GetMessage, "GET", "/channels/{channel}/messages/{message}", d.getMessage},
		{GetServer, "GET", "/guilds/{server}", d.inServer(getServer)},
		{MakeRole, "POST", "/guilds/{server}/roles", d.inServer(makeRole)},
		{ListThreads, "GET", "/guilds/{server}/threads/active", d.inServer(listThreads)},
		{GiveRole, "PUT", "/guilds/{server}/members/{user}/roles/{role}", d.inServer(setRole)},
		{TakeRole, "DELETE", "/guilds/{server}/members/{user}/roles/{role}", d.inServer(setRole)},
		{ListCommands, "GET", "/applications/{app}/commands", d.listCommands},
		{ListCommands, "GET", "/applications/{app}/guilds/{server}/commands", d.listCommands},
		{PutCommands, "PUT", "/applications/{app}/commands", d.putCommands},
		{PutCommands, "PUT", "/applications/{app}/guilds/{server}/commands", d.putCommands},
		{ListServers, "GET", "/users/@me/guilds", d.listServers},
		{Application, "GET", "/applications/@me", d.application},
		{GatewayInfo, "GET", "/gateway", d.gatewayInfo},
		{GatewayInfo, "GET", "/gateway/bot", d.gatewayInfo},
	} {
		for _, version := range []string{"/api/v9", "/api/v10"} {
			mux.HandleFunc(e.method+" "+version+e.path, func(w http.ResponseWriter, r *http.Request) {
				d.serve(w, r, e.route, e.serve)
			})
		}
	}
	mux.HandleFunc("GET /ws/", d.serveGateway)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		d.serve(w, r, Route(r.Method+" "+r.URL.Path), func(*request) result { return broken(http.StatusNotFound, 0, "404: Not Found") })
	})
	return mux
}

func (d *Discord) serve(w http.ResponseWriter, r *http.Request, route Route, serve func(*request) result) {
	data, err := io.ReadAll(io.LimitReader(r.Body, maxRequest+1))
	if err != nil {
		return // the bot hung up
	}
	req := &request{Request: r}
	malformed := d.read(req, route, r.Header.Get("Content-Type"), data)

	fault := d.takeFault(route, r.PathValue("token"))
	if fault.Hang && !fault.Apply {
		d.hang(r)
	}
	d.stall(r, fault.Delay)

	d.mu.Lock()
	res := fault.result()
	if !res.refused() || fault.Apply {
		own := d.admit(w.Header(), req, route)
		if !own.refused() {
			own = malformed
		}
		if !own.refused() {
			own = serve(req)
		}
		if own.violation {
			d.violate("%s: %v\n%.2500s", route, own, req.json)
		}
		if own.refused() {
			d.refused = append(d.refused, fmt.Sprintf("%s: %d (code %d) %v", route, own.status, own.code, own))
		}
		if !res.refused() {
			res = own
		}
	}
	if res.refused() {
		d.tally(res)
	}
	w.Header().Set("Date", d.clock().UTC().Format(http.TimeFormat))
	d.mu.Unlock()

	if fault.Hang {
		d.hang(r)
	}
	if fault.Lose {
		panic(http.ErrAbortHandler)
	}
	if res.retry > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(res.retry))))
	}
	if res.global {
		w.Header().Set("X-Ratelimit-Global", "true")
	}
	if fault.HTML {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(res.status)
		fmt.Fprintf(w, "<html><title>%s</title></html>", http.StatusText(res.status))
		return
	}
	res.write(w)
}

// tally counts a refusal, some kinds of which get a bot banned.
func (d *Discord) tally(res result) {
	d.refusals[cmp.Or(res.code, res.status)]++
	if res.status != http.StatusUnauthorized && res.status != http.StatusForbidden && res.status != http.StatusTooManyRequests {
		return
	}
	if d.invalid = append(d.invalid, d.now()); len(d.invalid) == banLimit {
		if d.now().Sub(d.invalid[0]) < 10*time.Minute {
			d.violate("%d responses of 401, 403 or 429 in 10 minutes would ban the bot's address", banLimit)
		}
		d.invalid = d.invalid[1:]
	}
}

// admit checks who is calling, and how often.
func (d *Discord) admit(h http.Header, req *request, route Route) result {
	if !userAgent.MatchString(req.UserAgent()) {
		return broken(http.StatusForbidden, 0, "the User-Agent must have the form DiscordBot (url, version)")
	}
	now, token := d.now(), req.PathValue("token")
	if token == "" {
		open := strings.HasSuffix(req.URL.Path, "/gateway")
		if !open && (d.revoked || req.Header.Get("Authorization") != "Bot "+d.Token) {
			return refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		d.globalUse = slices.DeleteFunc(d.globalUse, func(t time.Time) bool { return now.Sub(t) >= time.Second })
		if len(d.globalUse) >= globalLimit {
			res := limited(d.globalUse[0].Add(time.Second).Sub(now), true)
			res.violation = true
			return res
		}
		d.globalUse = append(d.globalUse, now)
	}

	// Discord publishes no figures for routes. These are the ones usually seen.
	switch route {
	case Post, Edit:
		return d.spend(h, string(route)+req.PathValue("channel"), 5, 5*time.Second)
	case GiveRole, TakeRole:
		return d.spend(h, "roles"+req.PathValue("server"), 10, 10*time.Second)
	case FollowUp, GetReply, EditReply, DeleteReply:
		return d.spend(h, token, 5, 2*time.Second)
	}
	return result{}
}

type bucket struct {
	left  int
	reset time.Time
}

func (d *Discord) spend(h http.Header, key string, limit int, window time.Duration) result {
	now, b := d.now(), d.buckets[key]
	if b == nil || !now.Before(b.reset) {
		b = &bucket{limit, now.Add(window)}
		d.buckets[key] = b
	}
	b.left--
	wait := b.reset.Sub(now)
	h.Set("X-Ratelimit-Limit", strconv.Itoa(limit))
	h.Set("X-Ratelimit-Remaining", strconv.Itoa(max(b.left, 0)))
	h.Set("X-Ratelimit-Reset-After", strconv.FormatFloat(roundUp(wait), 'f', 3, 64))
	if b.left < 0 {
		return limited(wait, false)
	}
	return result{}
}

// roundUp returns d in seconds, to the next millisecond.
func roundUp(d time.Duration) float64 { return math.Ceil(d.Seconds()*1000) / 1000 }

func limited(wait time.Duration, global bool) result {
	return result{status: http.StatusTooManyRequests, message: "You are being rate limited.", retry: roundUp(wait), global: global}
}

// read decodes a request's body for its route, and holds it to the OpenAPI file.
func (d *Discord) read(req *request, route Route, contentType string, data []byte) result {
	if _, hasBody := specOperation(route); !hasBody {
		req.json = data
		return result{}
	}
	var uploads []upload
	switch media, params, _ := mime.ParseMediaType(contentType); media {
	case "application/json":
		req.json = data
	case "multipart/form-data":
		if len(data) > maxRequest {
			return tooLarge()
		}
		var err error
		if req.json, uploads, err = readForm(data, params["boundary"]); err != nil {
			return invalid(findings{{"form", err.Error()}})
		}
	default:
		return invalid(findings{{"Content-Type", "must be JSON or a multipart form"}})
	}
	if slices.ContainsFunc(uploads, func(u upload) bool { return len(u.Data) > maxFile }) {
		return tooLarge()
	}

	var err error
	req.payload = &req.callback.Data
	switch route {
	case Callback:
		err = json.Unmarshal(req.json, &req.callback)
	case PutCommands:
		err = json.Unmarshal(req.json, &req.commands)
	default:
		err = json.Unmarshal(req.json, req.payload)
	}
	req.payload.uploads = uploads
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax {
		return broken(http.StatusBadRequest, codeInvalidJSON, "The request body contains invalid JSON.")
	}
	if err == nil && d.spec != nil {
		err = d.spec.validate(route, req.json)
	}
	if err != nil {
		// The fake's own findings are the easier to read, so they come first.
		return invalid(append(req.payload.check(req.payload.Flags&flagV2 != 0), finding{"body", err.Error()}))
	}
	return result{}
}

func tooLarge() result {
	return broken(http.StatusRequestEntityTooLarge, codeTooLarge, "Request entity too large")
}

var filePart = regexp.MustCompile(`^files\[(\d+)\]$`)

func readForm(data []byte, boundary string) (payload []byte, uploads []upload, err error) {
	payload = []byte("{}")
	for form := multipart.NewReader(bytes.NewReader(data), boundary); ; {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return payload, uploads, nil
		} else if err != nil {
			return nil, nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, nil, err
		}
		if m := filePart.FindStringSubmatch(part.FormName()); m != nil {
			uploads = append(uploads, upload{m[1], chat.File{Name: part.FileName(), ContentType: part.Header.Get("Content-Type"), Data: content}})
		} else if part.FormName() == "payload_json" {
			payload = content
		} else {
			return nil, nil, errors.New("has a part that is neither payload_json nor files[n]")
		}
	}
}
