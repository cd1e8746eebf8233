package main

import (
	"fmt"
	"net"
	"net/http"
	"time"
)

type healthCommand struct {
	Listen string `env:"GRIDROOM_LISTEN" default:":8080" help:"The address that the server listens on."`
}

func (c *healthCommand) Run() error {
	host, port, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	// The transport is bare so that no proxy of the environment's is asked instead.
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + net.JoinHostPort(host, port) + "/healthz")
	if err != nil {
		return fmt.Errorf("the server does not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %s", response.Status)
	}
	fmt.Println("ok")
	return nil
}
