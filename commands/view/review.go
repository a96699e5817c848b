package view

import (
	"cmp"
	"slices"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const maxSlips = 20 // listed; the dearest are kept

// Review goes through a game.
func (v *View) Review(r app.Review) []chat.Message {
	var practice []chat.Button
	for _, s := range dearest(r.Main.Slips, 4) {
		practice = append(practice, primary(v.button(practise(r.Main, s), "button.practiseMove", words.Int("Number", s.Number))))
	}
	var later string
	if r.Later != nil {
		later = small(v.refusal(r.Later))
	}
	tries, retries := v.tries(r)
	text := slices.Concat([]string{lines(bold(v.say("review.heading")), v.reviewed(r))}, tries, v.verdicts(r))
	watch := []chat.Button{v.stepThrough(r.Main.Stored)}
	var d drawing
	studies := append([]app.Study{r.Main}, r.Tries...)
	if i := slices.IndexFunc(studies, func(s app.Study) bool { return s.Lost }); i >= 0 {
		s := studies[i]
		d, _ = v.drawAfter(r.Round.Start.Position, s.Line[:s.Fall.Slip.Number], s.Fall.Reason)
		after := v.say("review.after", words.Int("Number", s.Fall.Slip.Number), words.Text("Move", string(s.Fall.Slip.Played)))
		text = append(text, lines(after, d.text, v.why(s.Fall.Reason, words.Phrase{})))
		if len(s.Fall.Reason.Line) > 0 {
			watch = append(watch, v.button(control.ID("watch", s.Jam), "button.showMe"))
		}
	}
	messages := paginate(append(text, later), true)
	last := &messages[len(messages)-1]
	last.Files, last.Rows = d.files, rows(retries, practice, watch)
	return messages
}

func (v *View) reviewed(r app.Review) string {
	if r.Seat.Finished() {
		return dotted(v.name(r.Round), v.result(r.Round.Puzzle, r.Seat.Best))
	}
	return dotted(v.name(r.Round), v.say("review.unfinished", words.Count(len(r.Main.Line))))
}

func practise(s app.Study, slip teach.Slip) string {
	return control.ID("practise", s.Stored, slip.Number-1)
}

// downfall returns the line up to the move that lost it, if one did.
func downfall(s app.Study) (string, teach.Slip) {
	return puzzle.FormatLine(s.Line[:s.Fall.Slip.Number]), s.Fall.Slip
}

// tries words the lines that were given up. Where every win is equally long,
// they are what cost moves.
func (v *View) tries(r app.Review) ([]string, []chat.Button) {
	var text []string
	var buttons []chat.Button
	if undone := r.Seat.Best.Played - r.Seat.Best.Moves; undone > 0 && r.Round.Start.FixedLength() {
		text = append(text, v.say("review.goingBack", words.Count(undone)))
	}
	last, _ := downfall(r.Main)
	told := []string{"", last}
	for _, try := range r.Tries {
		if moves, slip := downfall(try); !slices.Contains(told, moves) {
			told = append(told, moves)
			number := words.Int("Number", len(buttons)+1)
			text = append(text, v.say("review.try", number, words.Text("Moves", moves), words.Text("Verdict", v.verdict(slip))))
			buttons = append(buttons, primary(v.button(practise(try, slip), "button.practiseTry", number)))
		}
	}
	return text, buttons
}

// dearest returns up to n of the costliest slips, in the order of play.
func dearest(slips []teach.Slip, n int) []teach.Slip {
	cost := func(s teach.Slip) int {
		if s.Lost {
			return game.MaxLine
		}
		return s.Cost
	}
	slips = slices.SortedStableFunc(slices.Values(slips), func(a, b teach.Slip) int { return cmp.Compare(cost(b), cost(a)) })
	return slices.SortedFunc(slices.Values(slips[:min(n, len(slips))]), func(a, b teach.Slip) int { return cmp.Compare(a.Number, b.Number) })
}

func (v *View) verdict(s teach.Slip) string {
	number, move := words.Int("Number", s.Number), words.Text("Move", string(s.Played))
	text := v.say("review.cost", number, move, words.Count(s.Cost))
	if s.Lost {
		text = v.say("review.lost", number, move)
	}
	if s.Better == "" {
		return text
	}
	return joined(" ", text, v.say("review.better", words.Text("Move", string(s.Better))))
}

func (v *View) verdicts(r app.Review) []string {
	var text []string
	report := r.Main.Report
	if report.Unjudged > 0 {
		text = append(text, v.say("review.unjudged", words.Count(report.Unjudged)))
	}
	for _, s := range dearest(report.Slips, maxSlips) {
		text = append(text, v.verdict(s))
	}
	switch {
	case len(report.Slips) > maxSlips:
		text = append(text, v.say("review.smallerSlips", words.Count(len(report.Slips)-maxSlips)))
	case len(report.Slips) > 0 || report.Unjudged == len(r.Main.Line):
	case report.Unjudged > 0:
		text = append(text, v.say("review.restBest"))
	case r.Seat.Finished():
		text = append(text, v.say("review.allBest"))
	default:
		text = append(text, v.say("review.onCourse"))
	}
	return text
}
