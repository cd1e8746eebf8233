package crowd

import (
	"bytes"
	"fmt"
)

// browserHeaders are what Chrome sends with a poll, since the server pays to read them.
// Only Accept-Encoding is left out, and a move is too short to be compressed.
const browserHeaders = "Connection: keep-alive\r\nPragma: no-cache\r\nCache-Control: no-cache\r\nAccept: */*\r\n" +
	"User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36\r\n" +
	"Referer: http://games.school.example/r/BCDFGH\r\nAccept-Language: en-GB,en;q=0.9\r\n"

// joinByPolling is for a viewer of a Gridroom, given the path of its socket.
func (c *Crowd) joinByPolling(v *viewer, socketPath string) {
	hello := v.room.hello(false)
	v.stream, v.pollPath = polls, socketPath[:len(socketPath)-len("/ws")]
	c.write(v, fmt.Appendf(nil, "POST %s/join HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n%s", v.pollPath, c.server, len(hello), hello))
}

// consumePoll acts on a whole answer, and asks for the next.
func (c *Crowd) consumePoll(v *viewer, data []byte) (int, error) {
	head, rest, whole := bytes.Cut(data, []byte("\r\n\r\n"))
	length := firstNumber(head, "Content-Length: ")
	if !whole || len(rest) < length {
		return 0, nil
	}
	body, size := rest[:length], len(head)+4+length
	if !bytes.HasPrefix(head, []byte("HTTP/1.1 200")) {
		return 0, fmt.Errorf("a poll got %.40q: %s", head, body)
	}
	if v.token == "" {
		v.token = string(textOf(body, `"token":"`))
	}
	// An answer has one state message at most, and that is all that the crowd looks for.
	if start := max(bytes.Index(body, []byte(`{"type":"patch"`)), bytes.Index(body, []byte(`{"type":"snapshot"`))); start >= 0 {
		if err := c.hear(v, body[start:], size); err != nil {
			return 0, err
		}
	}
	c.write(v, fmt.Appendf(nil, "GET %s/updates?cursor=%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n%s\r\n",
		v.pollPath, textOf(body, `"cursor":"`), c.server, v.token, browserHeaders))
	return size, nil
}

func textOf(message []byte, key string) []byte {
	_, text, _ := bytes.Cut(message, []byte(key))
	text, _, _ = bytes.Cut(text, []byte(`"`))
	return text
}
