package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/control"
	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/teach"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

// A tour notes every button that it meets, so that none is left unpressed.
type tour struct {
	*world
	server *fakediscord.Server
	verbs  map[string]bool
}

// see fails the test unless m has the texts.
func (tr *tour) see(m fakediscord.Message, texts ...string) fakediscord.Message {
	tr.t.Helper()
	says(tr.t, m, texts...)
	for _, b := range slices.Concat(m.Rows...) {
		if !b.Disabled {
			tr.verbs[control.Verb(b.ID)] = true
		}
	}
	return m
}

func TestEveryCommandAndButton(t *testing.T) {
	parallel(t)
	w, bot := usual(t)
	tr := &tour{world: w, verbs: map[string]bool{}}
	for _, part := range []func(){tr.classicRound, tr.answers, tr.daily, tr.profile, tr.lessons, tr.training, tr.duel, tr.event} {
		tr.server = w.Server()
		part()
	}

	served := bot.metrics()
	for verb := range tr.verbs {
		if served.sum("leapfrog_requests_total", `outcome="ok"`, `route="`+verb+`"`) == 0 {
			t.Errorf("the tour never pressed a %q button", verb)
		}
	}
	for _, command := range append(w.Commands(tr.server), "event create", "event list", "event cancel") {
		if served.sum("leapfrog_requests_total", `outcome="ok"`, `route="/`+command) == 0 {
			t.Errorf("the tour never ran /%s", command)
		}
	}
}

func (tr *tour) classicRound() {
	t, channel, start := tr.t, tr.server.Channel(), grid(tr.t, 5)
	ann, card := tr.racer("ann", channel)
	bob := tr.player("bob", channel)
	tr.see(ann.click(tr.see(ann.Type("/help")), "Scoring"), "Par is")
	bob.join(tr.see(bob.click(tr.see(card), "Rules")), start)

	if choices := bob.Suggest("/move c"); len(choices) != 4 {
		t.Errorf("four moves start with c, not %v", choices)
	}
	if m := bob.Type("/move ```@everyone <@" + ann.ID + ">"); !m.Private || shows(m.Text, start) {
		t.Errorf("want a private refusal:\n%v", m)
	}
	bob.typeLine("c2", "c1")
	bob.undid(bob.Slash("/undo 2"), 2)
	bob.played(bob.Click(tr.see(bob.board), "Put moves back"), "c2", "c1")
	bob.undid(bob.under("Restart"), 2)
	bob.tap("c2", "c1") // which loses
	bob.expect(tr.see(bob.click(tr.see(bob.click(bob.board, "Hint"), "assisted"), "Confirm")))
	bob.undid(bob.Click(bob.board, "Rewind"), 1)
	bob.expect(tr.see(bob.Type("/hint"), "||"))
	bob.tap("c4")
	bob.undid(bob.Click(bob.board, "Undo"), 1)
	bob.tap("c1")
	bob.check()

	mine := bob.click(tr.see(bob.click(tr.see(bob.Type("/solve")), "Just me"), "unranked"), "Confirm")
	if !tr.see(mine, "/undo 1").Private {
		t.Errorf("everyone saw:\n%v", mine)
	}
	tr.see(bob.Type("/stop"), ann.shown()) // not his to end
	tr.see(ann.click(tr.see(ann.Type("/grid start 3")), "Cancel"))
	ann.step()
	ann.click(tr.see(ann.Type("/solve")), "Reveal to all")
	answer := tr.see(ann.AwaitButton("Step through"))
	line := winIn(t, answer, start)
	viewer := tr.see(bob.click(answer, "Step through"))
	if !shows(bob.click(bob.click(viewer, "Next"), "End").Text, start, line...) {
		t.Error("the viewer does not end at the win")
	}
	ended := tr.see(bob.AwaitButton("Show answer"))
	winIn(t, bob.click(ended, "Show answer"), start)
	tr.see(bob.click(ended, "Results"), "c2 c1")
	review := tr.see(bob.Type("/review"), "c1")
	tr.see(bob.click(review, "Practise move 2"), "Practice")

	countdown := tr.see(ann.click(ended, "Race a fresh one"))
	bob.click(countdown, "Join")
	tr.see(ann.click(countdown, "Start now"), "Fresh race")
	tr.see(bob.Await("Race: "))
	tr.Until("the race's board", func() bool { return strings.Contains(bob.AwaitButton("Hint").Text, "Race: ") })
	bob.take(bob.AwaitButton("Hint"), supply.AtLevel(supply.Rows(supply.ForRaces, "grid"), supply.Medium))
	bob.expect(tr.see(bob.reply(bob.under("Done")), "You are done"))
	ranks(t, tr.see(tr.player("mod", channel, fakediscord.ManageMessages).Type("/stop")), bob)
}

func (tr *tour) answers() {
	t, cat := tr.t, tr.player("cat", tr.server.Channel())
	cat.begin("/coins play count:14", coins(t, 14))
	tr.see(cat.board)
	cat.step()
	cat.expect(tr.see(cat.click(tr.see(cat.click(cat.board, "More")), "ASCII")))
	cat.click(tr.see(cat.Type("/grid start 5 rules:classic")), "Confirm")
	cat.Await("47")
	cat.Type("/solve method:rotation")
	cat.AwaitButton("Step through")
	var rotation fakediscord.Message
	for _, page := range cat.Channel.Messages() {
		rotation.Text += page.Text + "\n"
	}
	free, _ := puzzle.NewGrid(5, 5, puzzle.Free)
	if line := winIn(t, rotation, free); len(line) != 73 {
		t.Errorf("the rotation takes %d moves", len(line))
	}

	for i, command := range []string{"/grid start 11", "/coins play count:14", "/coins play"} {
		p := tr.player(fmt.Sprint("solver ", i), tr.server.Channel())
		p.Type(command)
		p.Type("/solve method:" + []string{"direct", "all", "all"}[i])
		tr.see(p.AwaitButton("Race a fresh one"))
	}

	named := cat.Suggest("/puzzle ")[0].Value
	start, err := puzzle.Parse(named)
	if err != nil {
		t.Fatal(err)
	}
	tr.player("dan", tr.server.Channel()).begin("/puzzle "+named, start)
	tr.see(cat.Type("/race coins level:hard"))
}

func (tr *tour) daily() {
	t, channel := tr.t, tr.server.Channel()
	admin, eve, fay := tr.manager(channel), tr.player("eve", channel), tr.player("fay", channel)
	if len(admin.Suggest("/settings timezone:lond")) == 0 {
		t.Error("no time zone is offered")
	}
	// The day must not turn during the test.
	withRoles(admin)
	settings := tr.see(admin.Type(fmt.Sprintf("/settings channel:%s hour:%d ping:true", channel.ID, farHour())))
	post := tr.see(eve.AwaitButton("Play"))
	tr.see(eve.click(post, "Ping me"), "You now have")
	start := recognise(t, post, supply.Dailies())
	eve.sit(start, eve.Type("/daily"))
	eve.typeLine(win(t, start, solver.Best)...)
	shared := tr.see(eve.click(tr.see(eve.board), "Share"), eve.shown())
	fay.click(shared, "Play the daily")
	fay.sit(start, fay.AwaitButton("Hint"))
	tr.see(fay.click(tr.see(fay.Type("/leaderboard")), "All time"), eve.shown())
	if got := eve.points(); got != score.MaxPoints {
		t.Errorf("a daily at par earned %d points", got)
	}
	struck := tr.see(admin.click(tr.see(admin.Type("/settings strike:"+eve.ID)), "Strike A"))
	if got := eve.points(); got != 0 {
		t.Errorf("%d points are left after the strike", got)
	}

	tr.see(admin.click(struck, "Undo the strike"))
	eve.expectFullPoints()
	tr.see(admin.click(admin.Type("/settings strike:"+fay.ID), "Bar from standings"), "barred")
	tr.see(admin.click(settings, "Moderation log"), "struck", "gave back", "barred")
	tr.see(admin.click(tr.see(admin.click(settings, "Barred and struck"), fay.shown()), "Undo A"))
	tr.see(admin.click(tr.see(admin.click(settings, "Download CSV")), "All time"))

	// Eleven scorers make a second page of the leaderboard.
	for i := range score.PageSize {
		p := tr.player(fmt.Sprint("scorer ", i), channel)
		p.join(post, start)
		p.finish()
	}
	tr.see(eve.click(tr.see(eve.Type("/leaderboard")), "Lower"), "10 points")

	// Six results make a second page.
	for range 6 {
		gus := tr.player("gus", tr.server.Channel())
		gus.begin("/grid start 3", grid(t, 3))
		gus.typeLine(win(t, gus.start, solver.Best)...)
	}
	admin.click(tr.see(admin.Type("/settings strike:"+tr.User("gus").ID)), "Older")
}

func (tr *tour) profile() {
	frog := tr.player("frog", tr.server.Channel())
	frog.Type("/puzzle frogs mode:solo")
	frog.click(tr.see(frog.Type("/move c1 e1 d1 f1 g1")), "Forced ×2")

	t, hal := tr.t, tr.player("hal", tr.server.Channel())
	hal.begin("/grid start 3", grid(t, 3))
	hal.step()
	menu := tr.see(hal.click(tr.see(hal.Type("/profile")), "Words"))
	if m := hal.Type("/board"); strings.Contains(m.Text, "```") {
		t.Errorf("want words:\n%v", m)
	}
	if m := hal.click(menu, "Export my data"); len(m.Files) != 1 || !m.Private {
		t.Errorf("want a private file:\n%v", m)
	}
	hal.click(tr.see(hal.click(menu, "Erase my data")), "Confirm")
	hal.line = nil
	hal.check()
}

func (tr *tour) lessons() {
	ida, ladder := tr.player("ida", tr.server.Channel()), teach.Ladder()
	ida.sit(ladder[0].Start, tr.see(ida.Type("/learn"), "Lesson 1 "))
	ida.tapOut()
	tr.see(ida.click(tr.see(ida.board), "All lessons"), "✅ 1")
	ida.sit(ladder[1].Start, tr.see(ida.click(ida.board, "Next lesson"), "Lesson 2 "))
	ida.expect(ida.click(ida.Type("/help"), "Learn"))

	ida.Type("/learn ahead")
	tr.see(ida.click(tr.see(ida.Type("/move d3"), "Out of reach"), "Show me"))

	ida.sit(grid(tr.t, 3), tr.see(ida.Type("/grid start 3 mode:solo"), "Solo"))
	ida.expect(tr.see(ida.click(ida.board, "Hint"), "You can still win"))
	ida.expect(tr.see(ida.click(ida.board, "Keep hints on")))
	tr.see(ida.click(ida.board, "Play it"), "1 move so far", "You can still win")
	ida.Type("/undo")
	ida.finish()
	ida.sit(grid(tr.t, 5), tr.see(ida.click(tr.see(ida.board), "Try 5×5 grid"), "Solo"))
}

func (tr *tour) training() {
	jo := tr.player("jo", tr.server.Channel())
	first := tr.see(jo.Type("/train"), "Training")
	tr.see(jo.click(tr.see(jo.click(jo.click(first, "More"), "Skip"), "takes your rating"), "Confirm"), "Training")
	tr.see(jo.click(jo.Type("/help"), "Train"), "Training")
	tr.see(jo.Type("/stats"), "won 0 of 1")
}

func (tr *tour) duel() {
	channel := tr.server.Channel()
	kim, lee := tr.player("kim", channel), tr.player("lee", channel)
	card := tr.see(kim.duel(lee))
	tr.see(lee.click(card, "My profile"), "Your profile")
	kim.finish()
	lee.step()
	lee.reply(lee.under("Done"))
	results := tr.see(lee.Await("wins!"), kim.shown()+" wins!")
	lee.click(tr.see(lee.click(tr.see(lee.click(results, "Results")), "Compare A"), kim.shown(), "You"), "Next")
	tr.see(lee.click(results, "Review"), "Review")
	tr.see(kim.click(tr.see(lee.click(results, "Rematch"), "challenges you"), "Decline"), "declined")
}

func (tr *tour) event() {
	channel := tr.server.Channel()
	admin, mia := tr.manager(channel), tr.player("mia", channel)
	tr.see(admin.Type("/event create name:Cup puzzles:2 puzzle:grid level:easy"), "Cup")
	card := tr.see(mia.AwaitButton("Puzzle 1"))
	mia.take(tr.see(mia.click(card, "Puzzle 1")), easyGrids())
	mia.finish()
	tr.see(mia.click(tr.see(mia.board), "Standings"), mia.shown(), "1 of 2 solved")
	question := tr.see(admin.click(tr.see(admin.Type("/event list"), "Cup"), "Cancel event 1"), "Call it off")
	admin.click(question, "Confirm")
	tr.see(mia.Await(admin.shown()+" cancelled"), "Cup")
	admin.Type("/event create name:Plate start:" + tr.Now().AddDate(0, 0, 2).Format("2006-01-02 15:04"))
	tr.see(admin.Type("/event cancel plate"), "cancelled", "Plate")
}

// A deferral fixes what a reply may be, so each kind of slow reply takes a way
// of its own to the player.
func TestSlowRepliesArrive(t *testing.T) {
	parallel(t)
	w := redisWorld(t, fakediscord.Config{})
	l := w.useLink()
	w.start()
	channel := w.Server().Channel()
	ann, bob := w.player("ann", channel), w.player("bob", channel)
	// Loading Redis's scripts would make one slow call of two.
	cat, _ := w.racer("cat", w.Server().Channel())
	cat.Type("/stop")
	const typed = "xxxx/x_oo/oooo"
	start, err := puzzle.Parse(typed)
	if err != nil {
		t.Fatal(err)
	}

	l.slowly(ann, func() *fakediscord.Interaction { return ann.Slash("/puzzle " + typed) })
	card := bob.AwaitButton("Rules")
	ann.sit(start, ann.AwaitButton("Hint"))
	bob.sit(start, bob.reply(l.slowly(bob, func() *fakediscord.Interaction { return bob.Click(card, "Play") })))

	move, board := bob.next(), bob.board
	bob.played(l.slowly(bob, func() *fakediscord.Interaction { return bob.startTap(move) }), move)
	if !board.Private || bob.board.ID != board.ID {
		t.Error("a slow move should edit the private board in place")
	}
	if bob.awaitStanding().ID != card.ID {
		t.Error("the card was posted again")
	}

	question := ann.Type("/solve")
	l.slowly(ann, func() *fakediscord.Interaction { return ann.Click(question, "Reveal to all") })
	winIn(t, bob.AwaitButton("Step through"), start)
	w.awaitQuiet()
	w.Until("the placeholders to go", func() bool {
		return !slices.ContainsFunc(append(ann.Sees(), bob.Sees()...), func(m fakediscord.Message) bool { return m.Thinking })
	})
	if public := channel.Messages(); len(public) != 2 {
		t.Errorf("want a card and an answer: %v", public)
	}
}
