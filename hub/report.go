package hub

import "net/http"

func (h *Hub) report(w http.ResponseWriter, r *http.Request) error {
	format, kind := r.URL.Query().Get("format"), jsonType
	if format == "csv" {
		kind = "text/csv; charset=utf-8"
	}
	return h.inTurn(w, r, h.roomReads, http.StatusOK, kind, func() ([]byte, error) {
		return h.node.Report(r.Context(), r.PathValue("code"), bearer(r), format)
	})
}

func (h *Hub) answers(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Answers(r.Context(), r.PathValue("code"), bearer(r))
	})
}
