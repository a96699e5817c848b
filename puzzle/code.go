package puzzle

import (
	"encoding/base32"
	"hash/crc32"
	"slices"
	"strings"

	"leapfrog/internal/words"
)

// A code is its prefix, a format version, and then Crockford's base 32 of a
// bit string followed by a 16-bit checksum. The bits of version 1 are:
//
//	grid   0, rules:2, rows:5, cols:5, gap:10, walls:1, then 1 bit a cell (2 with walls)
//	coins  1, ring:1, targets:1, places:14, then 2 bits a place (3 with targets)
const (
	codePrefix   = "lf"
	codeVersion  = "1"
	codeAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	codeMarkers  = "xo#"
)

func codeRules() []Rules { return []Rules{Standard, Classic, Free} }

func codeEncoding() *base32.Encoding {
	return base32.NewEncoding(codeAlphabet).WithPadding(base32.NoPadding)
}

// Code returns a short text that holds the whole of p. [Parse] reads it back,
// and notices if it was mistyped.
func Code(p Position) string {
	var w packer
	p.pack(&w)
	sum := crc32.ChecksumIEEE(w.bytes)
	return strings.ToUpper(codePrefix + codeVersion + "-" + codeEncoding().EncodeToString(append(w.bytes, byte(sum>>8), byte(sum))))
}

var errCode = words.Fail("parse.code")

func parseCode(s string) (Position, error) {
	// Letters that the alphabet leaves out stand for the digits they resemble.
	s = strings.NewReplacer("o", "0", "i", "1", "l", "1").Replace(without(s[len(codePrefix):], `-\`+blanks))
	body, ok := strings.CutPrefix(s, codeVersion)
	if !ok && digits(s) > 0 {
		return nil, words.Fail("parse.newerCode")
	}
	data, err := codeEncoding().DecodeString(body)
	if !ok || err != nil {
		return nil, errCode
	}
	r := &packer{bytes: data}
	unpack := unpackGrid
	if r.take(1) == 1 {
		unpack = unpackCoins
	}
	// Writing it again checks the checksum, the length and the padding at once.
	p, err := unpack(r)
	if err != nil || !strings.EqualFold(Code(p), codePrefix+codeVersion+"-"+body) {
		return nil, errCode
	}
	return p, nil
}

func (g Grid) pack(w *packer) {
	walls := bit(strings.Contains(g.cells, "#"))
	w.put(0, 1)
	w.put(slices.Index(codeRules(), g.rules), 2)
	w.put(g.Rows(), 5)
	w.put(g.cols, 5)
	w.put(g.index(g.Gap()), 10)
	w.put(walls, 1)
	for _, m := range strings.Replace(g.cells, "_", "", 1) {
		w.put(strings.IndexRune(codeMarkers, m), 1+walls)
	}
}

func unpackGrid(r *packer) (Position, error) {
	rules, rows, cols, gap, walls := r.take(2), r.take(5), r.take(5), r.take(10), r.take(1)
	cells := make([]byte, rows*cols)
	for i := range cells {
		if cells[i] = byte(Gap); i != gap {
			cells[i] = codeMarkers[r.take(1+walls)%len(codeMarkers)]
		}
	}
	return makeGrid(string(cells), cols, codeRules()[rules%len(codeRules())])
}

func (c Coins) pack(w *packer) {
	w.put(1, 1)
	w.put(bit(c.ring), 1)
	w.put(bit(c.targets != ""), 1)
	w.put(len(c.places), 14)
	for _, digit := range c.places {
		w.put(int(digit-'0'), 2)
	}
	for _, digit := range c.targets {
		w.put(int(digit-'0'), 1)
	}
}

func unpackCoins(r *packer) (Position, error) {
	ring, targets, n := r.take(1), r.take(1), r.take(14)
	run := func(count, width int) string {
		b := make([]byte, count)
		for i := range b {
			b[i] = '0' + byte(r.take(width)%3)
		}
		return string(b)
	}
	return checkCoins(Coins{ring: ring == 1, places: run(n, 2), targets: run(n*targets, 1)})
}

// A packer writes or reads numbers of a given width, high bit first.
type packer struct {
	bytes []byte
	at    int // in bits
}

func (p *packer) put(value, width int) {
	for i := width - 1; i >= 0; i-- {
		if p.at%8 == 0 {
			p.bytes = append(p.bytes, 0)
		}
		p.bytes[p.at/8] |= byte(value>>i&1) << (7 - p.at%8)
		p.at++
	}
}

// take reads zeros past the end.
func (p *packer) take(width int) int {
	value := 0
	for range width {
		value <<= 1
		if p.at/8 < len(p.bytes) {
			value |= int(p.bytes[p.at/8] >> (7 - p.at%8) & 1)
		}
		p.at++
	}
	return value
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
