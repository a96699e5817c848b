package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/fakediscord"
	"leapfrog/internal/game/score"
	"leapfrog/internal/supply"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// A player keeps their own copy of their board, and fails the test if the bot's
// differs.
type player struct {
	*fakediscord.Player
	w     *world
	start puzzle.Position
	line  []puzzle.Move
	board fakediscord.Message // as last drawn
}

func (w *world) player(name string, in *fakediscord.Channel, extra ...fakediscord.Permission) *player {
	return &player{Player: w.User(name).In(in, extra...), w: w}
}

// manager returns a player who may set the bot up, roles included.
func (w *world) manager(in *fakediscord.Channel) *player {
	return w.player("manager", in, fakediscord.ManageServer, fakediscord.ManageRoles)
}

// friends seats two players in a new place.
func (w *world) friends(place fakediscord.Place) (ann, bob *player) {
	seated := w.Seat(place, "ann", "bob")
	return &player{Player: seated[0], w: w}, &player{Player: seated[1], w: w}
}

// racer returns a player who has started a 5×5 race in a channel, and its card.
func (w *world) racer(name string, in *fakediscord.Channel) (*player, fakediscord.Message) {
	w.t.Helper()
	p := w.player(name, in)
	return p, p.begin("/grid start 5", grid(w.t, 5))
}

// begin starts a round by a command, and returns its card.
func (p *player) begin(command string, start puzzle.Position) fakediscord.Message {
	p.w.t.Helper()
	card := p.Type(command)
	p.sit(start, p.AwaitButton("Hint"))
	return card
}

// join presses Play on a card.
func (p *player) join(card fakediscord.Message, start puzzle.Position) {
	p.w.t.Helper()
	reply := p.click(card, "Play")
	if !reply.Private { // where the bot cannot post, the press redraws the card first
		reply = p.AwaitButton("Hint")
	}
	p.sit(start, reply)
}

func (p *player) sit(start puzzle.Position, board fakediscord.Message) {
	p.w.t.Helper()
	p.start, p.line = start, nil
	p.expect(board)
}

func (p *player) position() puzzle.Position {
	p.w.t.Helper()
	at, err := puzzle.Replay(p.start, p.line)
	if err != nil {
		p.w.t.Fatal(err)
	}
	return at
}

// expect takes m as the player's board, which it must show.
func (p *player) expect(m fakediscord.Message) {
	p.w.t.Helper()
	if !shows(m.Text, p.start, p.line...) {
		p.w.t.Fatalf("after %v, %s should see\n%s\nbut sees\n%v", p.line, p.Name, ascii(p.position(), render.Marks{}), m)
	}
	p.board = m
}

// reply waits for the answer to an action. A public one that was deferred, as
// any may be on a busy machine, comes after a placeholder that then goes.
func (p *player) reply(i *fakediscord.Interaction) fakediscord.Message {
	p.w.t.Helper()
	m, err := i.Reply()
	if err != nil {
		p.w.t.Fatal(err)
	}
	if placeholder := m; m.Text == "Done." {
		p.w.Until("the reply after a placeholder", func() bool {
			for _, m = range p.Channel.Messages() {
				if m.ID > placeholder.ID {
					return true
				}
			}
			return false
		})
	}
	return m
}

// Type runs a command and waits for its reply.
func (p *player) Type(line string) fakediscord.Message {
	p.w.t.Helper()
	return p.reply(p.Slash(line))
}

func (p *player) click(m fakediscord.Message, label string) fakediscord.Message {
	p.w.t.Helper()
	return p.reply(p.Click(m, label))
}

// under presses a button under the board's More.
func (p *player) under(label string) *fakediscord.Interaction {
	p.w.t.Helper()
	return p.Click(p.click(p.board, "More"), label)
}

// tap plays moves by the buttons of the board.
func (p *player) tap(moves ...puzzle.Move) {
	p.w.t.Helper()
	for _, m := range moves {
		if from, _, ok := m.Places(); ok && !hasMove(p.board, m) { // the coin, then where it lands
			p.expect(p.click(p.board, "/"+strconv.Itoa(from)))
		}
		p.played(p.startTap(m), m)
	}
}

// startTap taps a move and does not wait.
func (p *player) startTap(m puzzle.Move) *fakediscord.Interaction {
	return p.Click(p.board, "/"+string(m))
}

func hasMove(board fakediscord.Message, m puzzle.Move) bool {
	_, ok := board.Button("/" + string(m))
	return ok
}

// played waits for the reply to an action that plays moves.
func (p *player) played(i *fakediscord.Interaction, moves ...puzzle.Move) {
	p.w.t.Helper()
	m := p.reply(i)
	p.line = append(p.line, moves...)
	p.expect(m)
}

// undid waits for the reply to an action that takes back n moves.
func (p *player) undid(i *fakediscord.Interaction, n int) {
	p.w.t.Helper()
	p.line = slices.Clone(p.line[:len(p.line)-n])
	p.expect(p.reply(i))
}

func (p *player) typeLine(moves ...puzzle.Move) {
	p.w.t.Helper()
	p.played(p.Slash("/move "+puzzle.FormatLine(moves)), moves...)
}

// next returns the next move of the book's line, which the player has kept to.
func (p *player) next() puzzle.Move {
	p.w.t.Helper()
	return win(p.w.t, p.start, solver.Best)[len(p.line)]
}

func (p *player) step() {
	p.w.t.Helper()
	p.tap(p.next())
}

// check asks the bot for the board.
func (p *player) check() {
	p.w.t.Helper()
	p.expect(p.Type("/board"))
}

// awaitStanding waits for a card whose row for the player counts their moves.
func (p *player) awaitStanding() (card fakediscord.Message) {
	p.w.t.Helper()
	row := regexp.MustCompile(regexp.QuoteMeta(p.shown()) + `.*\b` + strconv.Itoa(len(p.line)) + " move")
	p.w.Until("a card that matches "+row.String(), func() bool {
		for _, card = range p.Channel.Messages() {
			if _, open := card.Button("Rules"); open && row.MatchString(card.Text) {
				return true
			}
		}
		return false
	})
	return card
}

func ascii(at puzzle.Position, marks render.Marks) string {
	return (render.Painter{Voice: words.English(), Style: render.ASCII}).Text(at, marks)
}

// unmarked takes away what marks add to a drawing.
var unmarked = strings.NewReplacer("v", "-", "=", "-", "+", "-", "#", "-", "[", "-", "]", "-", "|", "-", "X", "x", "O", "o")

// shows reports whether text draws the position that a line leads to, whatever is marked on a grid.
func shows(text string, start puzzle.Position, line ...puzzle.Move) bool {
	at, marks := after(start, line)
	return slices.ContainsFunc([]render.Marks{marks, {}}, func(marks render.Marks) bool {
		return strings.Contains(unmarked.Replace(text), unmarked.Replace("```\n"+ascii(at, marks)+"\n```"))
	})
}

// after returns the position that a legal line leads to, and its last move.
func after(start puzzle.Position, line []puzzle.Move) (at puzzle.Position, last render.Marks) {
	at = start
	for _, m := range line {
		last = render.Marks{From: at, Moved: m}
		at, _ = at.Play(m)
	}
	return at, last
}

// shown is the player's name as the bot writes it, set apart from the text around it.
func (p *player) shown() string { return "\u2068" + p.Name + "\u2069" }

func says(t testing.TB, m fakediscord.Message, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(m.Text, text) {
			t.Fatalf("want %q in:\n%v", text, m)
		}
	}
}

// ranks fails the test unless m names the players in this order.
func ranks(t testing.TB, m fakediscord.Message, players ...*player) {
	t.Helper()
	rest := m.Text
	for _, p := range players {
		var found bool
		if _, rest, found = strings.Cut(rest, p.shown()); !found {
			t.Fatalf("%s (%s) is missing or out of order in:\n%v", p.Name, p.ID, m)
		}
	}
}

// stage matches the moves of one stage of a method.
var stage = regexp.MustCompile("(?m)^`([^`\n]+)`$")

// winIn fails the test unless m prints a line that wins from start, whole or in stages.
func winIn(t testing.TB, m fakediscord.Message, start puzzle.Position) []puzzle.Move {
	t.Helper()
	var stages []string
	for _, match := range stage.FindAllStringSubmatch(m.Text, -1) {
		stages = append(stages, match[1])
	}
	for _, code := range append(strings.Split(m.Text, "`"), strings.Join(stages, " ")) {
		if line, end, err := puzzle.ReadLine(start, code); err == nil && end.Won() {
			return line
		}
	}
	t.Fatalf("no line wins from %v in:\n%v", start, m)
	return nil
}

var pointsInAll = regexp.MustCompile(`(\d+) in all`)

func (p *player) points() int {
	p.w.t.Helper()
	m := p.Type("/stats")
	match := pointsInAll.FindStringSubmatch(m.Text)
	if match == nil {
		p.w.t.Fatalf("no points in:\n%v", m)
	}
	n, _ := strconv.Atoi(match[1])
	return n
}

func grid(t testing.TB, size int) puzzle.Position {
	t.Helper()
	g, err := puzzle.NewGrid(size, size, puzzle.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func coins(t testing.TB, count int) puzzle.Position {
	t.Helper()
	c, err := puzzle.NewCoins(count)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func win(t testing.TB, from puzzle.Position, method solver.Method) []puzzle.Move {
	t.Helper()
	s := solver.New(solver.Config{})
	defer s.Close()
	r, err := s.Solve(t.Context(), from, solver.Options{Method: method})
	if err != nil || r.Status != solver.Solved {
		t.Fatalf("%v is %s: %v", from, r.Status, err)
	}
	return r.Moves
}

// recognise returns the puzzle of a pool that m draws.
func recognise(t testing.TB, m fakediscord.Message, pool []supply.Row) puzzle.Position {
	t.Helper()
	for _, p := range pool {
		if shows(m.Text, p.Start()) {
			return p.Start()
		}
	}
	t.Fatalf("no puzzle of the pool is in:\n%v", m)
	return nil
}

// easyGrids are the puzzles that an easy duel or event may deal.
func easyGrids() []supply.Row {
	return supply.AtLevel(supply.Rows(supply.ForDuels, "grid"), supply.Easy)
}

// take sits the player at a new board, whose puzzle is from a pool.
func (p *player) take(board fakediscord.Message, pool []supply.Row) {
	p.w.t.Helper()
	p.sit(recognise(p.w.t, board, pool), board)
}

// race starts a fresh race, skips its countdown, and returns its card.
func (p *player) race(minutes int) fakediscord.Message {
	p.w.t.Helper()
	card := p.click(p.Type("/race grid level:easy minutes:"+strconv.Itoa(minutes)), "Start now")
	p.sit(recognise(p.w.t, card, supply.AtLevel(supply.Rows(supply.ForRaces, "grid"), supply.Easy)), p.AwaitButton("Hint"))
	return card
}

// duel invites an opponent, who accepts. It returns the invitation, which is now
// the card, once both have their boards.
func (p *player) duel(opponent *player) fakediscord.Message {
	p.w.t.Helper()
	card := opponent.click(p.Type("/duel "+opponent.ID+" puzzle:grid level:easy"), "Accept")
	p.take(p.AwaitButton("Hint"), easyGrids())
	opponent.sit(p.start, opponent.AwaitButton("Hint"))
	return card
}

// linger has someone join a race and never finish, so that it does not end by itself.
func (p *player) linger(card fakediscord.Message) {
	p.w.t.Helper()
	p.w.player("idler beside "+p.Name, p.Channel).join(card, p.start)
}

// finish types the rest of a shortest line.
func (p *player) finish() {
	p.w.t.Helper()
	p.typeLine(win(p.w.t, p.start, solver.Best)[len(p.line):]...)
}

// tapOut taps the rest of a shortest line.
func (p *player) tapOut() {
	p.w.t.Helper()
	p.tap(win(p.w.t, p.start, solver.Best)[len(p.line):]...)
}

// expectFullPoints fails the test unless the player has the points of one win at par.
func (p *player) expectFullPoints() {
	p.w.t.Helper()
	if got := p.points(); got != score.MaxPoints {
		p.w.t.Errorf("%s has %d points, want %d", p.Name, got, score.MaxPoints)
	}
}
