// Package browsertest plays the page in real Chromium, for tests.
//
// With LEAPFROG_SCREENSHOTS set to a folder, [Tab.Inspect] saves pictures there.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"leapfrog/internal/store/storetest"
	"leapfrog/puzzle"
)

// A Device is a screen, and its owner's preferences.
type Device struct {
	Name          string
	Width, Height int64
	Touch, Dark   bool
	Lively        bool // it lets pieces slide and hop
}

// Phone is the narrowest screen that the page is made for.
func Phone() Device { return Device{Name: "phone", Width: 360, Height: 740, Touch: true} }

// Desktop has a mouse, and is dark.
func Desktop() Device { return Device{Name: "desktop", Width: 1280, Height: 800, Dark: true} }

// A Tab is one page in a browser. Each method fails the test if it cannot do its job.
type Tab struct {
	Device
	t   testing.TB
	ctx context.Context
}

// lacks skips a test for want of a tool, or fails it if CI is true.
func lacks(t testing.TB, cure string) {
	t.Helper()
	if ci, _ := strconv.ParseBool(os.Getenv("CI")); ci {
		t.Fatal("CI is true, so", cure)
	}
	t.Skip("to run this test,", cure)
}

// Start starts a browser with an empty profile, and ends it with the test.
func Start(t testing.TB, d Device) *Tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		lacks(t, "put chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("accept-lang", "en"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, giveUp := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(giveUp)
	ctx, cancel := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	return (&Tab{Device: d, t: t, ctx: ctx}).Another()
}

// Another opens a second tab in the same browser. A script's error, or a breach
// of the page's security policy, fails the test.
func (b *Tab) Another() *Tab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx)
	tab := &Tab{t: b.t, ctx: ctx}
	tab.Use(b.Device)
	var watching sync.WaitGroup
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == chromedp.ConsoleException || m.Type == chromedp.ConsoleError && m.Source != "network" {
				b.t.Errorf("the browser says: %v", m)
			}
		}
	})
	b.t.Cleanup(func() { cancel(); watching.Wait() })
	return tab
}

// Use shows the tab on another device.
func (b *Tab) Use(d Device) {
	b.t.Helper()
	b.Device = d
	var options []chromedp.EmulateViewportOption
	if d.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.Do(chromedp.EmulateViewport(d.Width, d.Height, options...))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[d.Dark]},
		{Name: "prefers-reduced-motion", Value: map[bool]string{false: "reduce", true: "no-preference"}[d.Lively]},
	}})
	b.must(err)
}

func (b *Tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Do runs chromedp's actions.
func (b *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, actions...))
}

// Open loads an address afresh, as a link from another app does.
func (b *Tab) Open(address string) {
	b.t.Helper()
	// A page with moves in flight would ask whether to leave.
	Eval[chromedp.Void](b, `void (Event.prototype.preventDefault = () => {})`)
	b.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// Eval returns the value of a script, once any promise is kept.
func Eval[T any](b *Tab, script string) T {
	b.t.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	b.must(err)
	return v
}

// Until waits for a script's value to be true.
func (b *Tab) Until(script string) {
	b.t.Helper()
	storetest.Eventually(b.t, script, func() error {
		text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`(`+script+`) ? "" : "the page says: " + document.body.innerText`))
		if text != "" {
			return fmt.Errorf("%s", text)
		}
		return err
	})
}

// Await waits for the page to show a text, or to say it to a screen reader.
func (b *Tab) Await(text string) {
	b.t.Helper()
	b.Until(fmt.Sprintf(`document.body.innerText.toLowerCase().includes(%q)`, strings.ToLower(text)))
}

// Centre waits for the element that a script finds, brings it into view, and returns where it is.
func (b *Tab) Centre(find string) (x, y float64) {
	b.t.Helper()
	b.Until(find + ` && !document.querySelector("[aria-busy=true]")`)
	b.settle()
	at := Eval[[2]float64](b, `{
		const node = `+find+`;
		node.scrollIntoView({block: "nearest"});
		const box = node.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]}`)
	return at[0], at[1]
}

// Tap touches or clicks the element that a script finds.
func (b *Tab) Tap(find string) {
	b.t.Helper()
	if x, y := b.Centre(find); b.Touch {
		b.Do(chromedp.TapXY(x, y))
	} else {
		b.Do(chromedp.MouseClickXY(x, y))
	}
}

// Press taps the first button whose label holds a text.
func (b *Tab) Press(label string) {
	b.t.Helper()
	b.Tap(fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, a")].find((b) =>
		(b.ariaLabel ?? b.innerText).includes(%q) && b.checkVisibility() && b.ariaDisabled !== "true" && !b.closest("[data-stale]"))`, label))
}

// Spot is a script that finds a cell or a place of the board.
func Spot(name string) string {
	return fmt.Sprintf(`document.querySelector(".frame [data-name='%s']")`, name)
}

// Play plays moves by tapping: each piece, and then its landing if it has two.
func (b *Tab) Play(moves ...puzzle.Move) {
	b.t.Helper()
	for _, m := range moves {
		from, to, coin := strings.Cut(string(m), "-")
		b.Tap(Spot(from))
		if coin && Eval[bool](b, Spot(to)+`.hasAttribute("data-landing")`) {
			b.Tap(Spot(to))
		}
	}
}

// Drag takes the mouse from one element to another, with its button down.
func (b *Tab) Drag(from, to string) {
	b.t.Helper()
	x, y := b.Centre(from)
	toX, toY := b.Centre(to)
	b.Do(chromedp.DragAndDropXY(x, y, toX, toY))
}

// Inspect fails the test if the page overflows its screen, or if axe finds fault with it.
func (b *Tab) Inspect(name string) {
	b.t.Helper()
	b.settle()
	if dir := os.Getenv("LEAPFROG_SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		b.must(err)
		b.must(os.WriteFile(filepath.Join(dir, name+"-"+b.Name+".png"), picture, 0o644))
	}
	if width := Eval[int64](b, `document.documentElement.scrollWidth`); width > b.Width {
		b.t.Errorf("%s is %d px wide on a %s", name, width, b.Name)
	}
	if !Eval[bool](b, `"axe" in window`) {
		axe, err := os.ReadFile("../web/node_modules/axe-core/axe.min.js")
		if err != nil {
			lacks(b.t, "run npm install in internal/web")
		}
		Eval[chromedp.Void](b, string(axe))
	}
	for _, finding := range Eval[[]string](b, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
		violations.flatMap((v) => v.nodes.map((n) => v.id + ": " + n.html + " " + n.failureSummary)))`) {
		b.t.Errorf("%s on a %s: %s", name, b.Name, finding)
	}
}

// settle waits for a new board to be fitted to its room, which takes a frame.
func (b *Tab) settle() {
	Eval[chromedp.Void](b, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}
