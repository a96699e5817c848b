package game

import "context"

// OpenSolo returns the caller's solo board, if they have one.
func (g *Game) OpenSolo(ctx context.Context, c Caller) (Board, bool, error) {
	return g.ownRound(ctx, c, c.NewRef(Solo, "."))
}
