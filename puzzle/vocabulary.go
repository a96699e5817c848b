package puzzle

// A role is what a word does in a line of moves.
type role int

const (
	unknownWord role = iota
	fillerWord       // says nothing: "put", "coin"
	moveWord         // a filler that may also announce a number: "step 1"
	countWord        // a filler that may also follow a total: "5 moves"
	thenWord         // ends a move: "and", "then"
	toWord           // stands before where a piece lands
	fromWord         // stands before where a piece starts
)

// roleOf knows the words round the moves in English, and the commonest in the
// bot's other languages. A word that could change a move, such as "over",
// "under", "left" or "not", must stay unknown, so that the line is refused.
//
// A Japanese or Korean particle follows its number, so the one that marks the
// start stands before the landing place, and the reverse.
func roleOf(word string) role {
	switch word {
	case "put", "place", "play", "take", "slide", "slides", "hop", "hops", "go", "goes", "stack", "first", "the", "it", "in",
		"top", "of", "at", "no", "number", "cell", "square", "position", "gap", "solution", "answer", "st", "nd", "rd", "th",
		"la", "le", "el", "das", "die", "solución", "solução", "lösung", "решение", "çözüm", "番", "の上", "번", "위":
		return fillerWord
	case "coin", "coins", "penny", "pennies", "match", "matches", "matchstick", "stick", "sticks", "toothpick", "chip", "token",
		"checker", "card", "marker", "counter", "piece", "peg", "frog", "toad",
		"moneda", "ficha", "cerilla", "fósforo", "palillo", "moeda", "palito", "pièce", "jeton", "pion", "allumette",
		"münze", "stein", "streichholz", "hölzchen", "монета", "монету", "фишка", "фишку", "спичка", "спичку", "kibrit",
		"コイン", "硬貨", "マッチ", "棒", "동전", "성냥", "성냥개비":
		return fillerWord // what books call a piece
	case "clockwise", "anticlockwise", "counterclockwise", "anti", "cw", "ccw",
		"en", "sentido", "horario", "antihorario", "horário", "sens", "horaire", "antihoraire",
		"im", "gegen", "den", "uhrzeigersinn", "по", "против", "часовой", "стрелке", "стрелки", "saat", "yönünde", "yönünün", "tersine",
		"時計回り", "時計回りに", "反時計回り", "反時計回りに", "시계", "반시계", "방향", "방향으로":
		return fillerWord // two places make the same move whichever way round a ring it goes
	case "step", "move", "jump", "turn",
		"paso", "movimiento", "passo", "jogada", "étape", "coup", "schritt", "zug", "шаг", "ход", "adım", "adim", "hamle",
		"ステップ", "手順", "手目", "단계":
		return moveWord
	case "moves", "steps", "jumps":
		return countWord
	case "and", "then", "next", "now", "finally", "last", "lastly",
		"second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
		"y", "luego", "e", "depois", "et", "puis", "und", "dann", "и", "затем", "потом", "ve", "sonra", "そして", "次に", "그리고":
		return thenWord
	case "to", "on", "onto", "into", "upon",
		"a", "sobre", "para", "à", "sur", "vers", "auf", "nach", "на", "を", "から", "를", "을", "에서":
		return toWord
	case "from",
		"de", "desde", "von", "из", "に", "へ", "에", "로", "으로":
		return fromWord
	}
	return unknownWord
}
