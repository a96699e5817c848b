// Package fakediscord is a strict Discord on loopback, for tests: REST, the
// gateway and signed HTTP interactions.
//
//	d := fakediscord.New(t, fakediscord.Config{})
//	// Start a bot with d.Token and d.URL, or a process with d.Env().
//	d.AwaitSessions(1)
//	ann := d.User("ann").In(d.Server().Channel())
//	card := ann.Type("/grid start 5")
//	board := ann.Press("Hint")
//
// A request that breaks one of Discord's rules gets Discord's error, and is
// also a violation, which fails the test when it ends. So are an interaction left
// unanswered, and any ping but of those whom a new message lists one by one.
// What a bot cannot foresee, such as a deleted message or a lost permission,
// only gets the error, and shows in [Discord.Refused].
//
// [Discord.Seat] sets players down in each kind of install.
//
// [CheckMessage], [CheckChoices] and [CheckCommands] apply the same limits
// without a server.
package fakediscord
