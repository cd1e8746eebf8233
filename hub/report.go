package hub

import "net/http"

func (h *Hub) report(w http.ResponseWriter, r *http.Request) error {
	format, kind := r.URL.Query().Get("format"), jsonType
	if format == "csv" || format == "gradebook" {
		kind = "text/csv; charset=utf-8"
	}
	return h.inTurn(w, r, h.roomReads, http.StatusOK, kind, func() ([]byte, error) {
		return h.node.Report(r.Context(), r.PathValue("code"), tokenOf(r), format)
	})
}

func (h *Hub) answers(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Answers(r.Context(), r.PathValue("code"), tokenOf(r))
	})
}

func (h *Hub) me(w http.ResponseWriter, r *http.Request) error {
	holder, err := h.node.Me(r.PathValue("code"), tokenOf(r))
	if err != nil {
		return err
	}
	return reply(w, r, http.StatusOK, jsonType, holder)
}

// resume trades a personal code for a token. Callers take turns, which also keeps guessing slow.
func (h *Hub) resume(w http.ResponseWriter, r *http.Request) error {
	return h.withBody(w, r, func(body []byte) error {
		return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
			return h.node.Resume(r.PathValue("code"), body)
		})
	})
}
