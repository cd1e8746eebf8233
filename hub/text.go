package hub

import (
	"net/http"
	"strings"

	"gridroom/engine/plaintext"
	"gridroom/room/protocol"
)

// text decodes an uploaded file for a page, which then reads it as the command line would.
func (h *Hub) text(w http.ResponseWriter, r *http.Request) error {
	// UTF-16 takes two bytes for what takes one in a request.
	return h.withBytes(w, r, h.levels, 2*maxBody, func(body []byte) error {
		return h.inTurn(w, r, h.reads, http.StatusOK, textType, func() ([]byte, error) {
			text := plaintext.Document(string(body))
			// Archives, images and office documents are full of these control characters.
			if strings.ContainsAny(text, "\x01\x02\x03\x04\x05\x06") {
				return nil, protocol.Errorf(protocol.BadRequest, "that file is not plain text: save it as .txt, .md or .csv")
			}
			return []byte(text), nil
		})
	})
}
