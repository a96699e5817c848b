package view

import (
	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
)

func roleArg(role string) words.Arg { return words.Text("Role", "<@&"+role+">") }

// RoleNotPassed tells an event's channel why its winner did not get the role.
func (v *View) RoleNotPassed(role string, why words.ID) chat.Message {
	v = v.public()
	return chat.Message{Text: joined(" ", v.say("role.notPassed", roleArg(role)), v.say(why))}
}

// PingRoleName is what the role that the bot makes for the daily is called.
func (v *View) PingRoleName() string { return v.public().say("role.pingName") }

// Pinged confirms that a member has taken the daily's role, or given it back.
// If that is pending, a job will see to it.
func (v *View) Pinged(role string, on, pending bool) chat.Message {
	m := private(v.say("role.givenBack", roleArg(role)))
	if on {
		m = private(v.say("role.taken", roleArg(role)), v.button(control.ID("ping", false), "button.stopPing"))
	}
	if pending {
		m.Text = lines(m.Text, small(v.say("role.pending")))
	}
	return m
}
