package view

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/app"
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/game"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func (v *View) learnButton() chat.Button {
	return primary(v.button(control.ID("resume"), "button.learn"))
}

func (v *View) lessonName(r game.Round) string {
	l, i, ok := teach.FindLesson(r.Topic)
	if !ok {
		return v.Title(r.Start.Position)
	}
	return v.say("name.lesson", words.Int("Number", i+1), words.Int("Total", len(teach.Ladder())), words.Inner("Title", l.Title))
}

func (v *View) lessonText(r game.Round) string {
	l, _, _ := teach.FindLesson(r.Topic)
	return v.plain(l.Text)
}

func isLastLesson(r game.Round) bool {
	_, i, _ := teach.FindLesson(r.Topic)
	return i == len(teach.Ladder())-1
}

func (v *View) lessonWon(b app.Board) string {
	switch {
	case !b.Passed():
		return v.say("learn.wonTooLong", words.Count(b.Round.Within))
	case isLastLesson(b.Round):
		return v.say("learn.finished")
	}
	return v.say("learn.passed")
}

func (v *View) afterLesson(b app.Board) []chat.Button {
	others := []chat.Button{v.lessonsButton(), v.reviewButton(b.Round)}
	_, i, _ := teach.FindLesson(b.Round.Topic)
	switch {
	case !b.Passed():
		return others
	case isLastLesson(b.Round):
		return append(v.graduation(), others...)
	}
	return slices.Insert(others, 0, primary(v.button(control.ID("learn", teach.Ladder()[i+1].Key), "button.nextLesson")))
}

func (v *View) lessonsButton() chat.Button { return v.button(control.ID("lessons"), "button.lessons") }

// graduation offers what the lessons were for.
func (v *View) graduation() []chat.Button {
	grid, _ := puzzle.NewGrid(5, 5, puzzle.Standard)
	coins, _ := puzzle.NewCoins(10)
	return []chat.Button{primary(v.tryButton(grid)), primary(v.tryButton(coins)), v.trainButton()}
}

func (v *View) trainButton() chat.Button {
	return v.button(control.ID("train", supply.Kinds()[0]), "button.train")
}

// Lessons lists the ladder, with a button for each rung.
func (v *View) Lessons(passed []string) chat.Message {
	text := []string{bold(v.say("learn.heading"))}
	var rungs, after []chat.Button
	left := 0
	for i, l := range teach.Ladder() {
		mark := "✅"
		if !slices.Contains(passed, l.Key) {
			mark = "▫️"
			left++
		}
		number := strconv.Itoa(i + 1)
		text = append(text, mark+" "+dotted(number, v.plain(l.Title)))
		rungs = append(rungs, chat.Button{Label: number, ID: control.ID("learn", l.Key)})
	}
	if left == 0 {
		text, after = append(text, v.say("learn.allPassed")), v.graduation()
	}
	return chat.Message{Text: lines(text...), Rows: rows(append(rungs, after...)), Private: true}
}

// LessonChoices offers the lessons that match what has been typed.
func (v *View) LessonChoices(typed string) []chat.Choice {
	var offers []chat.Choice
	for i, l := range teach.Ladder() {
		offer := labelled(dotted(strconv.Itoa(i+1), v.voice.Phrase(l.Title)), l.Key)
		if strings.Contains(strings.ToLower(offer.Name), strings.ToLower(strings.TrimSpace(typed))) {
			offers = append(offers, offer)
		}
	}
	return offers
}
