package hub

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"gridroom/room/protocol"
)

const defaultPatches, maxPatches = 100, 1000

// route answers a request, or returns why not before it has written anything.
type route func(http.ResponseWriter, *http.Request) error

func (h *Hub) routeAPI() error {
	games, err := h.node.Games()
	if err != nil {
		return err
	}
	routes := map[string]route{
		"GET /api/info":                 h.info,
		"GET /api/games":                newAsset(games, jsonType, revalidate).serve,
		"POST /api/preview":             h.preview,
		"POST /api/lessons/preview":     h.previewLesson,
		"GET /api/rooms/{code}/lesson":  h.lesson,
		"POST /api/compare":             h.compare,
		"POST /api/games/{game}/check":  h.check(Checks.Book),
		"POST /api/games/{game}/play":   h.check(Checks.Play),
		"POST /api/text":                h.text,
		"POST /api/rooms":               h.create,
		"GET /api/rooms/{code}":         h.state,
		"DELETE /api/rooms/{code}":      h.delete,
		"GET /api/rooms/{code}/history": h.history,
		"GET /api/rooms/{code}/export":  h.export,
		"GET /api/rooms/{code}/games":   h.played,
		"GET /api/rooms/{code}/program": h.program,
		"GET /api/rooms/{code}/groups":  h.groups,
		"GET /api/rooms/{code}/members": h.members,
		"GET /api/rooms/{code}/ws":      h.join,
		"GET /api/rooms/{code}/report":  h.report,
		"GET /api/rooms/{code}/answers": h.answers,
		"GET /api/rooms/{code}/me":      h.me,
		"POST /api/rooms/{code}/resume": h.resume,
		"GET /api/check/ws":             h.echo,
		"GET /api/check/call":           h.checkCall,
		"POST /api/check/call":          h.checkCall,
		"DELETE /api/check/call":        h.checkCall,
		"GET /healthz":                  alive,
		"GET /readyz":                   h.ready,
	}
	for pattern, answer := range routes {
		h.handle(pattern, answer)
	}
	if h.config.MetricsPage != nil {
		h.routes.Handle("GET /metrics", h.config.MetricsPage)
	}
	h.handle("/", h.noRoute)
	return nil
}

func (h *Hub) handle(pattern string, answer route) {
	h.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var err error
		if r.Method == http.MethodPost || r.Method == http.MethodDelete {
			err = h.site.checkOrigin(r)
		}
		if err == nil {
			err = answer(w, r)
		}
		if err != nil {
			refusal := refusalOf(err)
			h.refuse(w, r, statusOf(refusal.Code), refusal)
		}
	})
}

// noRoute tells a wrong method from a wrong path.
func (h *Hub) noRoute(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if _, pattern := h.routes.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		if strayPage(w, r) {
			return nil
		}
		return protocol.Errorf(protocol.NotFound, "there is nothing at this address")
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	refusal := protocol.Errorf(protocol.BadRequest, "this address takes %s", strings.Join(allowed, " or "))
	h.refuse(w, r, http.StatusMethodNotAllowed, refusal)
	return nil
}

func alive(w http.ResponseWriter, r *http.Request) error {
	return reply(w, r, http.StatusOK, textType, []byte("ok\n"))
}

func (h *Hub) ready(w http.ResponseWriter, r *http.Request) error {
	if err := h.node.Ready(r.Context()); err != nil {
		return err
	}
	return alive(w, r)
}

func (h *Hub) info(w http.ResponseWriter, r *http.Request) error {
	info := map[string]any{"version": h.config.Version, "protocol": protocol.Version, "create_key_required": h.node.NeedsCreateKey()}
	if h.site.publicURL != nil {
		info["public_url"] = h.site.publicURL.String()
	}
	if len(h.ancestors) > 0 {
		info["frame_ancestors"] = h.ancestors
	}
	if lan := h.site.lanURL(r); lan != "" {
		info["lan_url"] = lan
	}
	return reply(w, r, http.StatusOK, jsonType, encode(info))
}

func (h *Hub) preview(w http.ResponseWriter, r *http.Request) error {
	return h.withBody(w, r, func(body []byte) error {
		return h.inTurn(w, r, h.reads, http.StatusOK, jsonType, func() ([]byte, error) { return h.node.Preview(body) })
	})
}

func (h *Hub) create(w http.ResponseWriter, r *http.Request) error {
	return h.withLessonBody(w, r, func(body []byte) error {
		return h.inTurn(w, r, h.creations, http.StatusCreated, jsonType, func() ([]byte, error) {
			code, token, err := h.node.Create(r.Context(), body, tokenOf(r))
			return encode(map[string]string{"code": code, "url": h.site.baseURL(r) + "r/" + code, "token": token}), err
		})
	})
}

func (h *Hub) state(w http.ResponseWriter, r *http.Request) error {
	state, err := h.node.State(r.PathValue("code"), tokenOf(r))
	if err != nil {
		return err
	}
	return reply(w, r, http.StatusOK, jsonType, state)
}

func (h *Hub) delete(w http.ResponseWriter, r *http.Request) error {
	// A deletion that has begun is finished, even if its caller hangs up.
	if err := h.node.Delete(context.WithoutCancel(r.Context()), r.PathValue("code"), tokenOf(r)); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (h *Hub) history(w http.ResponseWriter, r *http.Request) error {
	after, err := wholeNumber(r, "after", 0)
	if err != nil {
		return err
	}
	limit, err := wholeNumber(r, "limit", defaultPatches)
	if err != nil {
		return err
	}
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.History(r.Context(), r.PathValue("code"), tokenOf(r), after, int(min(limit, maxPatches)))
	})
}

func (h *Hub) export(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	seq, err := wholeNumber(r, "seq", 0)
	if err != nil {
		return err
	}
	text, err := workInTurn(h, r, h.roomReads, func() (string, error) {
		code, format, at := r.PathValue("code"), query.Get("format"), query.Get("at")
		if query.Get("seq") != "" {
			return h.node.ExportAt(r.Context(), code, tokenOf(r), format, at, seq)
		}
		return h.node.Export(r.Context(), code, tokenOf(r), format, at)
	})
	if err != nil {
		return err
	}
	return reply(w, r, http.StatusOK, textType, text)
}

func (h *Hub) played(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Played(r.Context(), r.PathValue("code"), tokenOf(r))
	})
}

func (h *Hub) program(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Program(r.Context(), r.PathValue("code"), tokenOf(r))
	})
}

func (h *Hub) groups(w http.ResponseWriter, r *http.Request) error {
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Groups(r.PathValue("code"), tokenOf(r))
	})
}

func (h *Hub) members(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	return h.inTurn(w, r, h.roomReads, http.StatusOK, jsonType, func() ([]byte, error) {
		return h.node.Members(r.PathValue("code"), tokenOf(r), query.Get("q"), query.Get("after"))
	})
}

func wholeNumber(r *http.Request, name string, otherwise uint64) (uint64, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return otherwise, nil
	}
	number, err := strconv.ParseUint(text, 10, 63)
	if err != nil {
		return 0, protocol.Errorf(protocol.BadRequest, "%s must be a whole number, 0 or more", name)
	}
	return number, nil
}
