//go:build !linux

package storetest

import "syscall"

// DieWithParent does nothing: only Linux can tie a process to its parent.
func DieWithParent() *syscall.SysProcAttr { return nil }
