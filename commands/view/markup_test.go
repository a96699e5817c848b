package view

import "testing"

func TestTypedTextStaysText(t *testing.T) {
	for typed, want := range map[string]string{
		"```":          "\\`\\`\\`",
		"<@1> @here":   "\\<@\u200b1\\> @\u200bhere",
		"[a](http://b": "\\[a\\](http:\u200b//b",
		"a\n# b\u202e": "a # b",
		"||**_~\\":     "\\|\\|\\*\\*\\_\\~\\\\",
	} {
		if got := escape(typed); got != want {
			t.Errorf("escape(%q) = %q, want %q", typed, got, want)
		}
	}
}
