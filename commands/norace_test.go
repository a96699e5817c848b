//go:build !race

package commands

const racing = false
