package e2e

import "syscall"

// dieWithParent keeps a test that panics or times out from leaving bots behind.
func dieWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
