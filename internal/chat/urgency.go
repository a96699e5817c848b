package chat

import "context"

// Urgency says how soon a [Poster] must send a message. When the chat
// service's rate limit binds, a more urgent message goes first.
type Urgency int

// The urgencies, most urgent first.
const (
	OnTime Urgency = iota // a start, a deadline or a result
	Soon                  // live standings
	Bulk                  // the day's posts
	Last                  // a card that nobody is waiting for
)

type urgencyKey struct{}

// WithUrgency marks the messages that are sent under ctx.
func WithUrgency(ctx context.Context, u Urgency) context.Context {
	return context.WithValue(ctx, urgencyKey{}, u)
}

// UrgencyOf returns the mark on ctx, or [OnTime].
func UrgencyOf(ctx context.Context) Urgency {
	u, _ := ctx.Value(urgencyKey{}).(Urgency)
	return u
}
