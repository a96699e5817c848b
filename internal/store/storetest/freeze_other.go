//go:build !unix

package storetest

// Freeze skips the test: this system cannot stop a process.
func (s *Server) Freeze() { s.t.Skip("freezing a process needs Unix") }

// Thaw does nothing.
func (s *Server) Thaw() {}
