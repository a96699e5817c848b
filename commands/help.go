package commands

import (
	"context"

	"leapfrog/internal/chat"
)

func (*Handlers) help(_ context.Context, req *request) (chat.Reply, error) {
	return say(req.view.Help()...), nil
}
