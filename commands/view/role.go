package view

import (
	"errors"

	"leapfrog/internal/chat"
	"leapfrog/internal/control"
	"leapfrog/internal/words"
)

func roleArg(role string) words.Arg { return words.Text("Role", "<@&"+role+">") }

// roleRefusal returns the entry that names a role's fault and its cure.
func roleRefusal(err error) words.ID {
	for _, known := range []struct {
		err error
		id  words.ID
	}{
		{chat.ErrRolePower, "role.power"}, {chat.ErrRolePermission, "role.permission"}, {chat.ErrRoleGone, "role.gone"},
		{chat.ErrRoleSpecial, "role.special"}, {chat.ErrRoleAboveBot, "role.aboveBot"},
		{chat.ErrRoleAboveManager, "role.aboveManager"}, {chat.ErrNotMember, "role.notMember"},
	} {
		if errors.Is(err, known.err) {
			return known.id
		}
	}
	return ""
}

// IsRoleRefusal reports whether err is a reason not to give a role, which another try would only repeat.
func IsRoleRefusal(err error) bool { return roleRefusal(err) != "" }

// RoleNotPassed tells an event's channel why its winner did not get the role.
func (v *View) RoleNotPassed(role string, why error) chat.Message {
	v = v.public()
	return chat.Message{Text: joined(" ", v.say("role.notPassed", roleArg(role)), v.say(roleRefusal(why)))}
}

// Pinged confirms that a member has taken the daily's role, or given it back.
func (v *View) Pinged(role string, on bool) chat.Message {
	if on {
		return private(v.say("role.taken", roleArg(role)), v.button(control.ID("ping", false), "button.stopPing"))
	}
	return private(v.say("role.givenBack", roleArg(role)))
}
