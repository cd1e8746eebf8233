package crowd

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Room is one room in one server's protocol.
type Room interface {
	// path is where the next viewer's WebSocket goes, or "" for raw TCP.
	path() (string, error)
	// hello is a viewer's first message, or nil.
	hello(player bool) []byte
	// move is the player's message for a turn, counted from 1.
	move(turn int) (message []byte, wantsAck bool)
	// read interprets a message. seq is the viewer's, for the protocol's own use.
	read(message []byte, seq *int) (news, error)
}

type news struct {
	joined, acked bool
	turn          int // the latest that the message shows, or 0
	reply         []byte
}

// step walks right and left for ever, from column 1.
func step(turn int) (key byte, event string, col int) {
	if turn%2 == 1 {
		return 'd', "right", 2
	}
	return 'a', "left", 1
}

// relayed is what the servers without rules pass on: the body of gridroom's patch.
func relayed(turn int) []byte {
	_, event, col := step(turn)
	return fmt.Appendf(nil, `{"diff":{"pieces":{"player":{"col":%d}},"stats":{"turns":%d}},"events":[{"type":%q,"by":"k3J9x2Qa"}]}`,
		col, turn, event)
}

// numberAt reads the number after the key that starts at index, or 0 if index is -1.
func numberAt(message []byte, index int, key string) (number int) {
	if index < 0 {
		return 0
	}
	for _, digit := range message[index+len(key):] {
		if digit < '0' || digit > '9' {
			break
		}
		number = number*10 + int(digit-'0')
	}
	return number
}

func firstNumber(message []byte, key string) int {
	return numberAt(message, bytes.Index(message, []byte(key)), key)
}

func lastTurn(message []byte) int {
	const key = `"turns":`
	return numberAt(message, bytes.LastIndex(message, []byte(key)), key)
}

// Gridroom is a room on a gridroom server, as its creation describes it.
type Gridroom struct{ Code, Token string }

func (r Gridroom) path() (string, error) { //nolint:unparam // Colyseus's can fail.
	return "/api/rooms/" + r.Code + "/ws", nil
}

func (r Gridroom) hello(player bool) []byte {
	if player {
		return fmt.Appendf(nil, `{"type":"hello","v":1,"token":%q}`, r.Token)
	}
	return []byte(`{"type":"hello","v":1}`)
}

func (Gridroom) move(turn int) ([]byte, bool) {
	key, _, _ := step(turn)
	return fmt.Appendf(nil, `{"type":"command","id":"%d","text":"%c"}`, turn, key), true
}

func (Gridroom) read(message []byte, seq *int) (news, error) {
	is := func(kind string) bool { return bytes.Contains(message, []byte(kind)) }
	var n news
	switch {
	case is(`"type":"patch"`):
		if from := firstNumber(message, `"from":`); from != *seq {
			return n, fmt.Errorf("a patch from %d came after state %d", from, *seq)
		}
	case is(`"type":"ack"`):
		return news{acked: true}, nil
	case is(`"type":"snapshot"`):
		n.joined = true
	case is(`"type":"error"`):
		return n, fmt.Errorf("gridroom said %s", message)
	default:
		return n, nil
	}
	*seq, n.turn = firstNumber(message, `"seq":`), firstNumber(message, `"turns":`)
	return n, nil
}

// Floor is a room on the raw TCP server.
type Floor string

func (Floor) path() (string, error) { return "", nil }

func (r Floor) hello(player bool) []byte {
	if player {
		return []byte(r + " player")
	}
	return []byte(r + " viewer")
}

func (Floor) move(turn int) ([]byte, bool) { return relayed(turn), false }

func (Floor) read(message []byte, _ *int) (news, error) {
	return news{joined: true, turn: lastTurn(message)}, nil
}

// Centrifuge is a channel, in centrifuge's JSON protocol.
type Centrifuge string

func (Centrifuge) path() (string, error) { return "/", nil }

func (r Centrifuge) hello(bool) []byte {
	return fmt.Appendf(nil, `{"id":1,"connect":{"name":%q}}`, r)
}

func (r Centrifuge) move(turn int) ([]byte, bool) {
	return fmt.Appendf(nil, `{"id":%d,"publish":{"channel":%q,"data":%s}}`, turn+1, r, relayed(turn)), false
}

// read takes a frame of replies and pushes, one a line. A ping is an empty object.
func (Centrifuge) read(message []byte, _ *int) (news, error) { //nolint:unparam // The others can fail.
	n := news{joined: bytes.HasPrefix(message, []byte(`{"id":1,"connect"`)), turn: lastTurn(message)}
	if bytes.HasPrefix(message, []byte("{}")) || bytes.Contains(message, []byte("\n{}")) {
		n.reply = []byte("{}")
	}
	return n, nil
}

// Colyseus is a room on the Colyseus server at URL. Its first viewer creates it.
type Colyseus struct {
	URL string
	id  string
}

// The first byte of a Colyseus message.
const (
	colyseusJoin  = 10
	colyseusError = 11
	colyseusData  = 13
	colyseusState = 14
	colyseusPatch = 15
)

// path reserves a seat, as Colyseus's own client does before it dials.
func (r *Colyseus) path() (string, error) {
	route := "/matchmake/create/game"
	if r.id != "" {
		route = "/matchmake/joinById/" + r.id
	}
	var seat struct {
		Room             struct{ RoomID, ProcessID string }
		SessionID, Error string
	}
	if err := Call(http.MethodPost, r.URL+route, "{}", &seat); err != nil {
		return "", err
	}
	if seat.Error != "" {
		return "", fmt.Errorf("colyseus said %s", seat.Error)
	}
	r.id = seat.Room.RoomID
	return fmt.Sprintf("/%s/%s?sessionId=%s", seat.Room.ProcessID, r.id, seat.SessionID), nil
}

func (*Colyseus) hello(bool) []byte { return nil }

func (*Colyseus) move(turn int) ([]byte, bool) {
	const oneLetterString = 0xa1
	key, _, _ := step(turn)
	return []byte{colyseusData, oneLetterString, key}, false
}

func (*Colyseus) read(message []byte, _ *int) (news, error) {
	switch message[0] {
	case colyseusJoin:
		return news{reply: []byte{colyseusJoin}}, nil
	case colyseusError:
		return news{}, fmt.Errorf("colyseus said %q", message)
	case colyseusState:
		return news{joined: true}, nil
	case colyseusPatch:
		// Each changed field is its index, under two bits of operation, then its
		// uint32. The turns have index 0.
		for fields := message[1:]; len(fields) >= 5; fields = fields[5:] {
			if fields[0]&0x3f == 0 {
				return news{turn: int(binary.LittleEndian.Uint32(fields[1:]))}, nil
			}
		}
	}
	return news{}, nil
}

// Call makes an HTTP request. It copies the reply if given an io.Writer, and
// otherwise decodes it as JSON.
func Call(method, url, body string, reply any) error {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 5 * time.Minute}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		text, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s: %s", method, url, response.Status, text)
	}
	if out, ok := reply.(io.Writer); ok {
		_, err = io.Copy(out, response.Body)
		return err
	}
	return json.NewDecoder(response.Body).Decode(reply)
}
