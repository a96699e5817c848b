// Package e2e holds tests and benchmarks only. They drive the built leapfrog
// program through the fake Discord and real Redis servers, all on loopback.
//
//	go test ./internal/e2e
//	go test ./internal/e2e -run Chaos -chaos 5m -seed 7
//	go test ./internal/e2e -run '^$' -bench .
//
// The program is built without the race detector, which would make it miss
// Discord's three seconds on a small machine. GOFLAGS=-race builds it with.
package e2e
