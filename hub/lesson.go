package hub

import (
	"encoding/json"
	"net/http"

	"gridroom/room/protocol"
)

// maxLessonBody holds a lesson of maxBody bytes, each of which JSON may spell with six.
const maxLessonBody = 6*maxBody + smallBody

// withLessonBody is withBody for a route that takes a lesson. Any other body keeps the usual limit.
func (h *Hub) withLessonBody(w http.ResponseWriter, r *http.Request, use func([]byte) error) error {
	read := false
	tooLarge := protocol.Errorf(protocol.TooLarge, "a request's body, or else the lesson in it, may be %d KiB at most", maxBody>>10)
	err := h.withBytes(w, r, h.levels, maxLessonBody, func(body []byte) error {
		var fields struct{ Lesson *string }
		if read = true; len(body) > maxBody && (json.Unmarshal(body, &fields) != nil || fields.Lesson == nil) {
			return tooLarge
		}
		return useText(body, use)
	})
	if !read && refusalOf(err).Code == protocol.TooLarge {
		return tooLarge
	}
	return err
}

func (h *Hub) previewLesson(w http.ResponseWriter, r *http.Request) error {
	return h.withLessonBody(w, r, func(body []byte) error {
		return h.inTurn(w, r, h.reads, http.StatusOK, jsonType, func() ([]byte, error) { return h.node.PreviewLesson(r.Context(), body) })
	})
}

func (h *Hub) lesson(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.reads, http.StatusOK, jsonType, func() ([]byte, error) { return h.node.Lesson(r.PathValue("code"), tokenOf(r)) })
}
