package render_test

import (
	"runtime"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/render"
	"leapfrog/solver"
)

// eachShape runs a benchmark on common boards, one move into the game.
func eachShape(b *testing.B, run func(b *testing.B, p puzzle.Position, m render.Marks)) {
	eleven, _ := puzzle.NewGrid(11, 11, puzzle.Standard)
	for _, shape := range [][2]string{
		{"5x5", "xxxxx/xxxxx/xx_oo/ooooo/ooooo"}, {"11x11", eleven.String()},
		{"10-coins", strings.Repeat("1", 10)}, {"20-coins", strings.Repeat("1", 20)}, {"ring", "twelve-pennies"},
	} {
		b.Run(shape[0], func(b *testing.B) {
			start, err := puzzle.Parse(shape[1])
			if err != nil {
				b.Fatal(err)
			}
			m := render.Marks{Moved: start.Moves()[0], From: start}
			p, _ := start.Play(m.Moved)
			b.ReportAllocs()
			run(b, p, m)
		})
	}
}

// BenchmarkClick measures what every click draws.
func BenchmarkClick(b *testing.B) {
	painter := render.Painter{Voice: words.English()}
	eachShape(b, func(b *testing.B, p puzzle.Position, m render.Marks) {
		for b.Loop() {
			painter.Text(p, m)
			painter.Keys(p, "")
		}
	})
}

func BenchmarkPNG(b *testing.B) {
	eachShape(b, func(b *testing.B, p puzzle.Position, m render.Marks) {
		for b.Loop() {
			file, err := render.PNG(p, m)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(file))/1000, "kB")
		}
	})
}

// BenchmarkTwentyGIFs asks for the same 11×11 animation twenty times at once.
func BenchmarkTwentyGIFs(b *testing.B) {
	start, _ := puzzle.NewGrid(11, 11, puzzle.Standard)
	best, ok := solver.Known(start)
	if !ok {
		b.Fatal("no line is known")
	}
	twenty := func(b *testing.B, gif func() ([]byte, error)) {
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() {
				if _, err := gif(); err != nil {
					b.Error(err)
				}
			})
		}
		callers.Wait()
	}
	b.Run("Animator", func(b *testing.B) {
		defer reportPeakHeap(b)()
		for b.Loop() {
			a := render.NewAnimator() // with nothing kept from the last run
			twenty(b, func() ([]byte, error) { return a.GIF(b.Context(), start, best.Moves) })
		}
	})
	b.Run("render.GIF", func(b *testing.B) {
		defer reportPeakHeap(b)()
		for b.Loop() {
			twenty(b, func() ([]byte, error) { return render.GIF(start, best.Moves) })
		}
	})
}

// reportPeakHeap samples the heap until the function that it returns is called.
func reportPeakHeap(b *testing.B) (stop func()) {
	b.ReportAllocs()
	runtime.GC()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		var most uint64
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for {
			metrics.Read(sample)
			most = max(most, sample[0].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	return func() {
		close(done)
		b.ReportMetric(float64(<-peak)/1e6, "peak-MB")
	}
}
