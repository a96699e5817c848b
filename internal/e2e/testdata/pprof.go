package main

// The load benchmark's -profiles flag builds this file into the program.

import (
	"log/slog"
	"net"
	"net/http"
	_ "net/http/pprof"
	"os"
)

func init() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	slog.New(slog.NewJSONHandler(os.Stderr, nil)).Info("profiling", "addr", listener.Addr().String())
	go http.Serve(listener, nil)
}
