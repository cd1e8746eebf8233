package commandtest

import (
	"context"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gridroom/room"
)

func TestAdminScripts(t *testing.T) {
	runScripts(t, "testdata/admin", scriptCommands{"create": createRoom})
}

// createRoom is "create DIR BODY": it makes a room, and sets $CODE and $TOKEN.
func createRoom(ts *testscript.TestScript, _ bool, args []string) {
	store, err := room.OpenStore(context.Background(), room.StoreConfig{Dir: ts.MkAbs(args[0])})
	ts.Check(err)
	defer store.Close()
	node := room.NewNode(store, room.Config{Games: games})
	defer node.Close()
	code, token, err := node.Create(context.Background(), []byte(args[1]), "")
	ts.Check(err)
	ts.Setenv("CODE", code)
	ts.Setenv("TOKEN", token)
}
