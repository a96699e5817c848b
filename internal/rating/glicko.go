package rating

import "math"

// This file is Glicko-2 as Mark Glickman defines it, under his names: mu, phi
// and sigma are the value, the deviation and the volatility on his scale.

const (
	scale     = 400 / math.Ln10 // rating points in one unit of mu or phi
	tau       = 0.5             // limits how quickly the volatility changes
	tolerance = 1e-6
)

// A result is one game against an opponent with a rating and a deviation.
type result struct{ opponent, deviation, score float64 }

// afterPeriod returns the rating after a rating period of at least one game.
func (r Rating) afterPeriod(results []result) Rating {
	var information, surprise float64
	for _, game := range results {
		g := 1 / math.Sqrt(1+3*square(game.deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.Value-game.opponent)/scale))
		information += g * g * expected * (1 - expected)
		surprise += g * (game.score - expected)
	}
	if information < tolerance {
		return r // the ratings are thousands apart, and the sums would overflow
	}
	phi, v := r.Deviation/scale, 1/information
	sigma := nextVolatility(r.Volatility, phi, v, v*surprise)
	phi = 1 / math.Sqrt(1/(square(phi)+square(sigma))+information)
	return Rating{Value: r.Value + scale*square(phi)*surprise, Deviation: scale * phi, Volatility: sigma}
}

// nextVolatility finds the root of Glickman's f, by the Illinois method.
func nextVolatility(sigma, phi, v, delta float64) float64 {
	start, variance := math.Log(square(sigma)), square(phi)+v
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(square(delta)-variance-e)/(2*square(variance+e)) - (x-start)/square(tau)
	}

	a, b := start, start-tau
	if square(delta) > variance {
		b = math.Log(square(delta) - variance)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
