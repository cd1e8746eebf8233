package hub

import (
	"net/http"

	"gridroom/room/protocol"
)

// compare holds a pasted run of a student's program against the rules.
func (h *Hub) compare(w http.ResponseWriter, r *http.Request) error {
	if h.config.Compare == nil {
		return protocol.Errorf(protocol.NotFound, "this server compares no programs")
	}
	return h.withBody(w, r, func(body []byte) error {
		return h.inTurn(w, r, h.reads, http.StatusOK, jsonType, func() ([]byte, error) {
			comparison, err := h.config.Compare(body)
			if err != nil {
				return nil, protocol.Errorf(protocol.BadRequest, "%v", err)
			}
			return comparison, nil
		})
	})
}
