package app

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"time"

	"leapfrog/internal/game/score"
	"leapfrog/internal/names"
)

// A Sheet is the whole of some standings, for a manager to take away.
type Sheet struct {
	Name string     // of its file, without an ending
	Rows [][]string // the headings first
}

// SeasonSheet returns a period's leaderboard.
func (a *App) SeasonSheet(ctx context.Context, who Player, period score.Period) (Sheet, error) {
	if err := who.MayManage(); err != nil {
		return Sheet{}, err
	}
	span, all, err := a.scores.Scores(ctx, who.Caller, period)
	if err != nil {
		return Sheet{}, err
	}
	s := Sheet{"leaderboard-" + span, [][]string{{"rank", "name", "user_id", "points"}}}
	for _, p := range all {
		s.add(p.Rank, p.Player, p.Points)
	}
	return s, a.fillNames(ctx, who.Space, s)
}

// EventSheet returns the standings of the event that a round belongs to.
func (a *App) EventSheet(ctx context.Context, who Player, round string) (Sheet, error) {
	if err := who.MayManage(); err != nil {
		return Sheet{}, err
	}
	m, err := a.scores.Match(ctx, who.Ref(round), who.Time, "", 0, 0)
	if err != nil {
		return Sheet{}, err
	}
	s := Sheet{"event-" + m.Round.Opens.Format(time.DateOnly), [][]string{{"rank", "name", "user_id", "solved", "over_par", "moves_played", "milliseconds"}}}
	for i, row := range m.Rows {
		s.add(i+1, row.Player, row.Solved, row.OverPar, row.Played, int(row.Took.Milliseconds()))
	}
	return s, a.fillNames(ctx, who.Space, s)
}

const nameColumn, userColumn = 1, 2

func (s *Sheet) add(rank int, user string, figures ...int) {
	row := []string{strconv.Itoa(rank), "", user}
	for _, n := range figures {
		row = append(row, strconv.Itoa(n))
	}
	s.Rows = append(s.Rows, row)
}

// formulaStart finds what a spreadsheet would run. Where it splits cells at
// semicolons, that may be in the middle of a name.
var formulaStart = regexp.MustCompile(`(^|[;,])([\s"]*[-=+@＝＋－＠])`)

func (a *App) fillNames(ctx context.Context, space string, s Sheet) error {
	for rows := range slices.Chunk(s.Rows[1:], 1000) {
		var users []string
		for _, row := range rows {
			users = append(users, row[userColumn])
		}
		known, err := a.Names(ctx, space, users)
		if err != nil {
			return err
		}
		for _, row := range rows {
			row[nameColumn] = formulaStart.ReplaceAllString(names.Clean(known[row[userColumn]]), "$1'$2")
		}
	}
	return nil
}
