// Package wire reads and writes the protocol's messages.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"gridroom/engine"
	"gridroom/room/protocol"
)

const maxRequestID = 64

// Hello is a client's first message.
type Hello struct {
	Type    string `json:"type"`
	V       *int   `json:"v"`
	Token   string `json:"token"`
	Name    string `json:"name"`
	View    string `json:"view"`
	Outlook bool   `json:"outlook"`
}

// Request is any later message. A pointer is nil when its field was left out.
type Request struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Level
	Text      *string         `json:"text"`
	Member    string          `json:"member"`
	Role      string          `json:"role"`
	Name      *string         `json:"name"`
	Number    string          `json:"number"`
	Seq       *uint64         `json:"seq"`
	Settings  json.RawMessage `json:"settings"`
	Kind      string          `json:"kind"`
	Command   string          `json:"command"`
	Pictures  bool            `json:"pictures"`
	Piece     string          `json:"piece"`
	Seconds   int             `json:"seconds"`
	Repeat    bool            `json:"repeat"`
	Fresh     bool            `json:"fresh"`
	Unedited  bool            `json:"unedited"`
	Poll      *uint64         `json:"poll"`
	Choice    string          `json:"choice"`
	Row       *int            `json:"row"`
	Col       *int            `json:"col"`
	Size      int             `json:"size"`
	Since     *int64          `json:"since"`
	Step      *int            `json:"step"`
	Code      string          `json:"code"`
	Members   []string        `json:"members"`
	Computer  string          `json:"computer"`
	TurnID    *uint64         `json:"turn_id"`
	Plays     map[string]bool `json:"plays"`
	SameBoard *bool           `json:"same_board"`
}

// Level chooses a start position.
type Level struct {
	Game      string  `json:"game"`
	LevelText string  `json:"level"`
	Options   Options `json:"options"`
}

// Creation is the body that asks for a room.
type Creation struct {
	Level
	Settings       json.RawMessage `json:"settings"`
	Name           string          `json:"name"`
	ReportNames    bool            `json:"report_names"`
	StudentNumbers bool            `json:"student_numbers"`
	CreateKey      string          `json:"create_key"`
	Lobby          bool            `json:"lobby"`
	Lesson         *string         `json:"lesson"`
	Pace           string          `json:"pace"`
	From           *struct {
		Code string  `json:"code"`
		Seq  *uint64 `json:"seq"`
	} `json:"from"`
}

// Options are a game's options with their numbers as written, so that a seed
// past 2^53 is refused and not rounded.
type Options engine.Options

// UnmarshalJSON implements json.Unmarshaler.
func (o *Options) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*engine.Options)(o))
}

// ParseHello reads a client's first message.
func ParseHello(data []byte) (Hello, *protocol.Error) {
	var hello Hello
	refusal := Parse(data, &hello)
	switch {
	case hello.Type == "hello" && hello.V != nil && *hello.V != protocol.Version:
		refusal = protocol.Errorf(protocol.UnsupportedVersion,
			`this server speaks only version %d of the protocol: "v" must be that number`, protocol.Version)
	case refusal != nil:
	case hello.Type != "hello" || hello.V == nil:
		refusal = protocol.Errorf(protocol.BadRequest, `the first message must be {"type": "hello", "v": %d}`, protocol.Version)
	case hello.View != "" && hello.View != "spectator":
		refusal = protocol.Errorf(protocol.BadRequest, `"view" must be "spectator" or left out`)
	}
	return hello, refusal
}

// ParseRequest reads a request. With a refusal comes the id to answer, if it had one.
func ParseRequest(data []byte) (*Request, *protocol.Error) {
	request := &Request{}
	refusal := Parse(data, request)
	if refusal != nil {
		// A decoder may stop at the fault, before it has reached the id.
		var only struct{ ID string }
		_ = json.Unmarshal(data, &only)
		request.ID = only.ID
	}
	switch {
	case len(request.ID) > maxRequestID:
		refusal = protocol.Errorf(protocol.BadRequest, `"id" may be %d bytes at most`, maxRequestID)
	case refusal != nil:
	case request.Type == "":
		refusal = Missing("type")
	case request.ID == "":
		refusal = Missing("id")
	}
	return request, refusal
}

// Missing refuses a request that lacks a field.
func Missing(field string) *protocol.Error {
	return protocol.Errorf(protocol.BadRequest, "the request needs %q", field)
}

// Parse reads a JSON object, and explains a failure in the protocol's terms.
func Parse(data []byte, into any) *protocol.Error {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return protocol.Errorf(protocol.BadRequest, "that is not JSON: %v", err)
	}
	if mismatch.Field == "" {
		return protocol.Errorf(protocol.BadRequest, "expected a JSON object")
	}
	return protocol.Errorf(protocol.BadRequest, "%q must be %s", strings.TrimPrefix(mismatch.Field, "Level."), kindName(mismatch.Type.Kind()))
}

func kindName(kind reflect.Kind) string {
	switch kind {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Uint64:
		return "a whole number, 0 or more"
	case reflect.Slice:
		return "a list"
	default:
		return "an object"
	}
}
