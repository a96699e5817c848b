package fakediscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
)

// Discord's error codes.
const (
	codeUnknownChannel      = 10003
	codeUnknownServer       = 10004
	codeUnknownMember       = 10007
	codeUnknownMessage      = 10008
	codeUnknownRole         = 10011
	codeUnknownWebhook      = 10015
	codeUnknownInteraction  = 10062
	codeTooManyRoles        = 30005
	codeTooManyCreates      = 30034
	codeTooLarge            = 40005
	codeAlreadyAcknowledged = 40060
	codeTooManyFollowUps    = 40094
	codeMissingAccess       = 50001
	codeNotAuthor           = 50005
	codeEmptyMessage        = 50006
	codeMissingPermissions  = 50013
	codeBadWebhookToken     = 50027
	codeInvalidForm         = 50035
	codeArchived            = 50083
	codeInvalidJSON         = 50109
	codeEntryPoint          = 50240
	codeTwoFactor           = 60003
	codeLocked              = 160005
)

// A result is a REST response. The zero value is 204 No Content.
type result struct {
	body []byte // of a success

	status    int // of a refusal
	code      int
	message   string
	findings  findings
	retry     float64
	global    bool
	violation bool // the bot should have known better
}

func (r result) refused() bool { return r.status != 0 }

func success[T any](v T) result { return result{body: marshal(v)} }

// refuse is for what a bot cannot foresee.
func refuse(status, code int, message string) result {
	return result{status: status, code: code, message: message}
}

// broken is for a broken rule.
func broken(status, code int, message string) result {
	return result{status: status, code: code, message: message, violation: true}
}

// invalid refuses a body for its findings, if it has any.
func invalid(f findings) result {
	if len(f) == 0 {
		return result{}
	}
	r := broken(http.StatusBadRequest, codeInvalidForm, "Invalid Form Body")
	r.findings = f
	return r
}

func unknownMessage() result {
	return refuse(http.StatusNotFound, codeUnknownMessage, "Unknown Message")
}

func unknownChannel() result {
	return refuse(http.StatusNotFound, codeUnknownChannel, "Unknown Channel")
}

func missingAccess() result {
	return refuse(http.StatusForbidden, codeMissingAccess, "Missing Access")
}

func missingPermissions() result {
	return refuse(http.StatusForbidden, codeMissingPermissions, "Missing Permissions")
}

func (r result) String() string {
	if r.findings != nil {
		return r.findings.err().Error()
	}
	return r.message
}

func (r result) write(w http.ResponseWriter) {
	if r.refused() {
		r.body = marshal(struct {
			Code    int             `json:"code"`
			Message string          `json:"message"`
			Errors  json.RawMessage `json:"errors,omitempty"`
			Retry   float64         `json:"retry_after,omitempty"`
			Global  bool            `json:"global,omitempty"`
		}{r.code, r.message, r.findings.tree(), r.retry, r.global})
	}
	if r.body == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(r.status, http.StatusOK))
	_, _ = w.Write(r.body) // a bot may hang up
}

// tree nests the findings by path, as Discord's errors do.
func (f findings) tree() json.RawMessage {
	if len(f) == 0 {
		return nil
	}
	var here []map[string]string
	below := map[string]findings{}
	for _, x := range f {
		if key, rest, _ := strings.Cut(x.path, "."); key != "" {
			below[key] = append(below[key], finding{rest, x.problem})
		} else {
			here = append(here, map[string]string{"code": "BASE_TYPE_INVALID", "message": x.problem})
		}
	}
	node := map[string]json.RawMessage{}
	if here != nil {
		node["_errors"] = marshal(here)
	}
	for key, f := range below {
		node[key] = f.tree()
	}
	return marshal(node)
}
