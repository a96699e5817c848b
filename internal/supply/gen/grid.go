package main

import (
	"fmt"
	"strings"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

func grids() kind {
	return kind{
		name:   "grid",
		public: []string{"xxx/x_o/ooo", "xxxxx/xxxxx/xx_oo/ooooo/ooooo", "3x5", "5x3"},
		goals:  []string{"ooo/o_x/xxx", "ooooo/oo_xx/xxxxx", "ooo/ooo/o_x/xxx/xxx", "ooooo/ooooo/oo_xx/xxxxx/xxxxx"},
		before: gridsBefore,
		width:  130,
		style:  gridStyle,
		core:   gridCore,
		rate:   func(g teach.Grade) int { return 250 + 150*g.Ahead + 45*g.Choices + 15*g.Par },
		pools: []pool{
			{use: "daily", level: "medium", size: 600, ahead: span{3, 4}, par: span{12, 18}, choices: 5, byMoves: true},
			{use: "race", level: "easy", size: 400, ahead: span{2, 3}, par: span{8, 14}, choices: 3, byMoves: true},
			{use: "race", level: "medium", size: 400, ahead: span{4, 4}, par: span{13, 20}, choices: 5, byMoves: true},
			{use: "race", level: "hard", size: 400, ahead: span{5, 7}, par: span{18, 28}, choices: 8, byMoves: true},
			{use: "duel", level: "easy", size: 160, ahead: span{2, 3}, par: span{8, 14}, choices: 3, byMoves: true},
			{use: "duel", level: "medium", size: 160, ahead: span{4, 4}, par: span{13, 20}, choices: 5, byMoves: true},
			{use: "duel", level: "hard", size: 160, ahead: span{5, 7}, par: span{18, 28}, choices: 8, byMoves: true},
			{use: training, size: 15_000, ahead: span{1, 7}, par: span{3, maxMoves}, choices: 1},
		},
	}
}

// gridsBefore takes back the move of an x right of or below the gap, or of an o left of or above it.
func gridsBefore(position string) []string {
	var earlier []string
	gap, down := strings.IndexByte(position, '_'), strings.IndexByte(position, '/')+1
	for _, step := range [...]int{-down, -1, 1, down} {
		for _, from := range [...]int{gap + step, gap + 2*step} {
			if from < 0 || from >= len(position) || position[from] == '/' {
				break
			}
			if (position[from] == 'x') == (step > 0) {
				cells := []byte(position)
				cells[gap], cells[from] = cells[from], '_'
				earlier = append(earlier, string(cells))
			}
		}
	}
	return earlier
}

func gridStyle(p puzzle.Position, _ teach.Grade) string {
	g := p.(puzzle.Grid)
	return fmt.Sprintf("%d×%d", g.Rows(), g.Cols())
}

// gridCore leaves out the finished edges, and lays a single column down as a row.
func gridCore(p puzzle.Position) string {
	g, ok := p.(puzzle.Grid)
	if !ok {
		return ""
	}
	trimmed := func(g puzzle.Grid) string {
		rows, goal := gridRows(g), gridRows(g.Goal())
		for n := len(rows) - 1; n > 0 && rows[0] == goal[0] && rows[n] == goal[n]; n -= 2 {
			rows, goal = rows[1:n], goal[1:n]
		}
		columns, goal := transposed(rows), transposed(goal)
		for n := len(columns) - 1; n > 0 && columns[0] == goal[0] && columns[n] == goal[n]; n -= 2 {
			columns, goal = columns[1:n], goal[1:n]
		}
		if len(rows) == 1 {
			columns = transposed(columns)
		}
		return strings.Join(columns, "/")
	}
	return min(trimmed(g), trimmed(g.Mirror().(puzzle.Grid)))
}

func gridRows(g puzzle.Grid) []string {
	text := g.String()
	return strings.Split(text[strings.LastIndexByte(text, ':')+1:], "/")
}

func transposed(rows []string) []string {
	columns := make([]string, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			columns[i] += row[i : i+1]
		}
	}
	return columns
}
