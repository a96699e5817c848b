package commands

import (
	"context"
	"reflect"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/migrate"
)

// allRoutes lists every command and button. Each file declares its own.
func allRoutes() []route {
	return slices.Concat(
		playRoutes(), hintRoutes(), startRoutes(), roundRoutes(), solveRoutes(), reviewRoutes(), learnRoutes(), trainRoutes(),
		duelRoutes(), eventRoutes(), statsRoutes(), settingsRoutes(), moderateRoutes(), profileRoutes(),
	)
}

type handler func(context.Context, *request) (chat.Reply, error)

type route struct {
	name   string // a button's verb, or a command after its slash; safe to count by
	manner manner
	// bind returns the handler for a button's arguments, or nil if they do not fit it.
	bind func(args []string) handler
}

// A manner says how a route is served.
type manner struct {
	deferral chat.Deferral // if its reply is slow
	// The player's preferences are read first, unless they come with a board,
	// which spares a move a round trip.
	onBoard bool
	offline bool // it works with the store down
}

// command declares a slash command. list.go describes its options.
func command(name string, handle handler) route {
	return route{name: "/" + name, bind: func([]string) handler { return handle }}
}

// button declares a button. handle is a [handler] that goes on to take the
// button's arguments, in the order in which a view gives them to [control.ID].
// If the first is a [control.Pin], only that board's players get through.
func button(verb string, handle any) route {
	f := reflect.ValueOf(handle)
	return route{name: verb, bind: func(args []string) handler {
		in := make([]reflect.Value, f.Type().NumIn())
		for i := 2; i < len(in); i++ {
			in[i] = reflect.New(f.Type().In(i)).Elem()
		}
		if !control.Read(args, in[2:]...) {
			return nil
		}
		return func(ctx context.Context, r *request) (chat.Reply, error) {
			in[0], in[1] = reflect.ValueOf(ctx), reflect.ValueOf(r)
			if on, pinned := reflect.TypeAssert[control.Pin](in[min(2, len(in)-1)]); pinned && on.Owner != r.User && on.Owner != game.Everyone {
				return refuse(app.Refuse("refuse.notYourBoard"))
			}
			out := f.Call(in)
			err, _ := out[1].Interface().(error)
			return out[0].Interface().(chat.Reply), err
		}
	}}
}

// inPlace marks a button whose reply replaces its message.
func (r route) inPlace() route {
	r.manner.deferral = chat.DeferSilently
	return r
}

// onBoard marks a route that answers with a board.
func (r route) onBoard() route {
	r.manner.onBoard = true
	return r
}

func (r route) offline() route {
	r.manner.offline = true
	return r
}

// route finds a request's route, and its handler.
func (h *Handlers) route(req chat.Request) (route, handler) {
	name, args := "/"+req.Command, []string(nil)
	switch req.Kind {
	case chat.Autocomplete:
		return route{name: "autocomplete"}.onBoard(), suggest
	case chat.Press:
		name, args = migrate.Button(control.Split(req.Control))
	}
	if r, ok := h.routes[name]; ok {
		if handle := r.bind(args); handle != nil {
			return r, handle
		}
	}
	return route{name: "unknown"}.offline(), func(context.Context, *request) (chat.Reply, error) {
		return refuse(app.Refuse("refuse.unknown"))
	}
}

// Deferral says how to acknowledge a request whose reply is slow.
func (h *Handlers) Deferral(req chat.Request) chat.Deferral {
	if req.Kind == chat.Press && req.CannotPost && !req.MessagePrivate {
		return chat.DeferSilently // or nothing could reach the card that was pressed
	}
	r, _ := h.route(req)
	return r.manner.deferral
}
