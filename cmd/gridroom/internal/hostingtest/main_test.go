//go:build linux

package hostingtest

import (
	"strings"
	"testing"

	"gridroom/cmd/gridroom/internal/rig"
	"gridroom/hub/client"
)

func TestMain(m *testing.M) { rig.Main(m) }

var largestBoard = client.RoomSetup{
	Game:    "survival",
	Options: map[string]any{"height": 200, "width": 200, "seed": 1, "mines": "visible"},
}

func portOf(address string) string {
	return address[strings.LastIndex(address, ":")+1:]
}
