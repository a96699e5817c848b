package fakediscord

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// specs holds each file once compiled: that takes longer than most tests, and the result never changes.
var specs sync.Map // path to func() (*spec, error)

// A spec holds the schemas of the request bodies in Discord's OpenAPI file.
type spec struct{ bodies map[Route]*jsonschema.Schema }

// specOperation returns the method and path of a route that takes a body.
func specOperation(r Route) (operation string, hasBody bool) {
	switch r {
	case Callback:
		return "post /interactions/{interaction_id}/{interaction_token}/callback", true
	case FollowUp:
		return "post /webhooks/{webhook_id}/{webhook_token}", true
	case EditReply:
		return "patch /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}", true
	case Post:
		return "post /channels/{channel_id}/messages", true
	case Edit:
		return "patch /channels/{channel_id}/messages/{message_id}", true
	case PutCommands:
		return "put /applications/{application_id}/commands", true
	}
	return "", false
}

func loadSpec(path string) (*spec, error) {
	load, _ := specs.LoadOrStore(path, sync.OnceValues(func() (*spec, error) { return compileSpec(path) }))
	return load.(func() (*spec, error))()
}

func compileSpec(path string) (*spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	const name = "mem:///discord.json"
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft2020)
	if err := c.AddResource(name, doc); err != nil {
		return nil, err
	}
	s := &spec{map[Route]*jsonschema.Schema{}}
	for _, r := range []Route{Callback, FollowUp, EditReply, Post, Edit, PutCommands} {
		operation, _ := specOperation(r)
		method, path, _ := strings.Cut(operation, " ")
		pointer := "#/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + method + "/requestBody/content/application~1json/schema"
		if s.bodies[r], err = c.Compile(name + pointer); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// The file wants a number here, though Discord's docs, which overrule it, want a string.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":\s*)"(\d+)"`)

func (s *spec) validate(r Route, body []byte) error {
	if r == PutCommands {
		body = quotedPermissions.ReplaceAll(body, []byte("$1$2"))
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	if err := s.bodies[r].Validate(doc); err != nil {
		return fmt.Errorf("does not match the OpenAPI file: %.1500s", err.Error())
	}
	return nil
}
