package bot

import (
	"bytes"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// useExternalApps lets a member show everyone the replies of an application
// that the server has not added. discordgo does not name it.
const useExternalApps = 1 << 50

// A permissions is a set of Discord's permission bits.
type permissions uint64

// UnmarshalJSON takes a decimal string, as documented, or a number.
func (p *permissions) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	bits, err := strconv.ParseUint(string(bytes.Trim(data, `"`)), 10, 64)
	*p = permissions(bits)
	return err
}

// grant reports whether p includes all of wanted, as an administrator's do.
func (p permissions) grant(wanted permissions) bool {
	return p&wanted == wanted || p&discordgo.PermissionAdministrator != 0
}

// mayGrant is grant for permissions that Discord may have left out. Then the
// only way to find out is to try.
func (p *permissions) mayGrant(wanted permissions) bool { return p == nil || p.grant(wanted) }

// toSend returns the permission that it takes to send a message in the channel.
func (c channel) toSend() permissions {
	switch c.Type {
	case discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildNewsThread:
		return discordgo.PermissionSendMessagesInThreads
	}
	return discordgo.PermissionSendMessages
}

// visibleTo reports whether a member with those permissions can reach the channel's messages.
func (c channel) visibleTo(p *permissions) bool {
	voice := c.Type == discordgo.ChannelTypeGuildVoice || c.Type == discordgo.ChannelTypeGuildStageVoice
	return p.mayGrant(discordgo.PermissionViewChannel) && (!voice || p.mayGrant(discordgo.PermissionVoiceConnect))
}

// openTo reports whether a member with those permissions can post in the channel.
func (c channel) openTo(p *permissions) bool {
	return c.visibleTo(p) && p.mayGrant(c.toSend()) && (!c.Thread.Locked || p.mayGrant(discordgo.PermissionManageThreads))
}
