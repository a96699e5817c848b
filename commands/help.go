package commands

import (
	"context"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
)

func help(_ context.Context, req *request) (chat.Reply, error) {
	return say(req.view.Help("")), nil
}

func tapHelp(_ context.Context, req *request, press control.Help) (chat.Reply, error) {
	return req.inPlace(req.view.Help(press.Page)), nil
}
