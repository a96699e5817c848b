package view

import (
	"errors"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
)

func roleArg(role string) words.Arg { return words.Text("Role", "<@&"+role+">") }

// RoleRefusal returns the entry that names a role's fault and its cure.
func RoleRefusal(err error) words.ID {
	for _, known := range []struct {
		err error
		id  words.ID
	}{
		{chat.ErrRolePower, "role.power"}, {chat.ErrRolePermission, "role.permission"}, {chat.ErrRoleGone, "role.gone"},
		{chat.ErrRoleTwoFactor, "role.twoFactor"}, {chat.ErrRoleLimit, "role.limit"},
		{chat.ErrRoleForeign, "role.foreign"}, {chat.ErrNotMember, "role.notMember"},
	} {
		if errors.Is(err, known.err) {
			return known.id
		}
	}
	return ""
}

// IsRoleRefusal reports whether err is a reason not to give a role, which another try would only repeat.
func IsRoleRefusal(err error) bool { return RoleRefusal(err) != "" }

// RoleNotPassed tells an event's channel why its winner did not get the role.
func (v *View) RoleNotPassed(role string, why error) chat.Message {
	v = v.public()
	return chat.Message{Text: joined(" ", v.say("role.notPassed", roleArg(role)), v.say(RoleRefusal(why)))}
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
