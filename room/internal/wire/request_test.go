package wire

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"gridroom/room/protocol"
)

// FuzzParse checks that any message is either usable or gets a refusal that a
// browser can read. The room's own fuzz test goes on through the rules.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"type":"hello","v":1,"token":"x","view":"spectator"}`, `{"type":"hello","v":"1"}`,
		`{"type":"load","id":"é","game":"survival","options":{"seed":9007199254740993}}`,
		`{"text":7,"id":"late"}`, `{"type":"configure","id":"1","settings":{"title":"\ud800"}}`, `null`, `é`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		hello, helloRefusal := ParseHello(message)
		if helloRefusal == nil && (hello.Type != "hello" || *hello.V != protocol.Version) {
			t.Errorf("%+v passed for a hello", hello)
		}
		request, refusal := ParseRequest(message)
		if refusal == nil && (request.Type == "" || request.ID == "" || len(request.ID) > maxRequestID) {
			t.Errorf("%+v passed for a request", request)
		}
		for _, refusal := range []*protocol.Error{helloRefusal, refusal, Parse(message, &Creation{})} {
			if refusal == nil {
				continue
			}
			var read struct{ Type, ID, Message string }
			sent := refusal.Frame(request.ID)
			if !utf8.Valid(sent) || json.Unmarshal(sent, &read) != nil || read.Type != "error" || read.ID != request.ID || read.Message == "" {
				t.Errorf("the refusal is %q", sent)
			}
		}
	})
}
