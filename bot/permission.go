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
