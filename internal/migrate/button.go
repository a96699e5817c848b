package migrate

// Button returns today's verb and arguments for a button that an earlier
// release drew. Messages in Discord carry those for ever.
func Button(verb string, args []string) (string, []string) {
	switch n := len(args); {
	case verb == "play-hint":
		return "move", args
	case verb == "styles":
		return "more", args
	case verb == "words" && n == 1 && args[0] == "on":
		return "style", []string{"words"}
	case verb == "words":
		return "style", []string{"ascii"}
	case verb == "watch" && n == 1, verb == "top" && n == 1:
		return verb, append(args, "0")
	case verb == "watch-from":
		return "watch", args
	case verb == "top-page":
		return "top", args
	case verb == "step" && n == 3:
		return verb, args[:2]
	case verb == "compare" && n == 4 && args[3] == "0":
		return verb, args[:2]
	case verb == "compare" && n == 4:
		return "compare-at", args[:3]
	case verb == "strike" && n == 3:
		return verb, append(args, "on")
	case verb == "unstrike":
		return "strike", append(args, "off")
	}
	return verb, args
}
