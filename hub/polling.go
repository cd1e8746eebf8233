package hub

import (
	"cmp"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"gridroom/hub/internal/longpoll"
	"gridroom/room/protocol"
)

// poller is the transport of a client that polls.
type poller struct {
	*longpoll.Mailbox
	hub       *Hub
	dismissed atomic.Bool
	// key is guarded by the pollers' lock.
	key pollerKey
}

// pollerKey holds a token that the room took, so finding a poller is proof enough of who calls.
type pollerKey struct {
	code, token string
	view        longpoll.View
}

type pollers struct {
	mu    sync.Mutex
	byKey map[pollerKey]*poller
}

func (h *Hub) routePolling() {
	h.pollers.byKey = map[pollerKey]*poller{}
	h.handlePolling("POST /api/rooms/{code}/join", h.pollJoin)
	h.handlePolling("GET /api/rooms/{code}/updates", h.pollUpdates)
	h.handlePolling("POST /api/rooms/{code}/requests", h.pollRequest)
	h.handlePolling("POST /api/check/poll", checkPoll)
}

// handlePolling is handle for a route whose errors are messages, as on a socket.
func (h *Hub) handlePolling(pattern string, answer route) {
	h.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Del("Content-Security-Policy") // It would be a third of a move's bytes.
		if err := answer(w, r); err != nil && r.Context().Err() == nil {
			refusal := refusalOf(err)
			h.refuseWith(w, r, statusOf(refusal.Code), refusal.Code, refusal.Frame(""))
		}
		return nil
	})
}

func (h *Hub) pollJoin(w http.ResponseWriter, r *http.Request) error {
	return h.withBody(w, r, func(hello []byte) error {
		if len(hello) > maxHello {
			return protocol.Errorf(protocol.TooLarge, "a message may be %d bytes at most", maxHello)
		}
		var asked struct {
			View    string
			Outlook bool
		}
		_ = json.Unmarshal(hello, &asked) // It is for the room to find fault with it.
		view := longpoll.View{Spectator: asked.View != "", Outlook: asked.Outlook}
		p, err := h.openPoller(pollerKey{code: r.PathValue("code"), view: view}, hello)
		if err != nil {
			return err
		}
		return p.answerPoll(w, r, longpoll.NewCursor(view), longpoll.LongestWait)
	})
}

func (h *Hub) pollUpdates(w http.ResponseWriter, r *http.Request) error {
	cursor, err := longpoll.ParseCursor(r.URL.Query().Get("cursor"))
	if err != nil {
		return err
	}
	const longest = uint64(longpoll.LongestWait / time.Second)
	seconds, err := wholeNumber(r, "wait", longest)
	if err != nil {
		return err
	}
	p, err := h.enterPoller(r, cursor.View)
	if err != nil {
		return err
	}
	return p.answerPoll(w, r, cursor, time.Duration(min(seconds, longest))*time.Second)
}

func (p *poller) answerPoll(w http.ResponseWriter, r *http.Request, cursor longpoll.Cursor, wait time.Duration) error {
	answer, err := p.Poll(r.Context(), cursor, wait)
	p.exit(r.Context().Err() != nil)
	if err != nil {
		return err
	}
	return reply(w, r, http.StatusOK, jsonType, answer)
}

func (h *Hub) pollRequest(w http.ResponseWriter, r *http.Request) (err error) {
	var cursor longpoll.Cursor
	if text := r.URL.Query().Get("cursor"); text != "" {
		if cursor, err = longpoll.ParseCursor(text); err != nil {
			return err
		}
	}
	return h.withBody(w, r, func(request []byte) error {
		if h.node.JustWoke() {
			return errRestarting
		}
		p, err := h.enterPoller(r, cursor.View)
		if err != nil {
			return err
		}
		answer, code, err := p.Ask(r.Context(), request)
		p.exit(false)
		if err != nil {
			return err
		} else if code != "" {
			h.refuseWith(w, r, statusOf(code), code, answer)
			return nil
		}
		return reply(w, r, http.StatusOK, jsonType, answer)
	})
}

// enterPoller finds the caller's poller on this node, or joins for them. They must exit it.
func (h *Hub) enterPoller(r *http.Request, view longpoll.View) (*poller, error) {
	key := pollerKey{r.PathValue("code"), tokenOf(r), view}
	if key.token == "" {
		return nil, protocol.Errorf(protocol.BadToken, "send the token from the welcome, in the header %s", protocol.TokenHeader)
	}
	if p, err := h.pollers.enter(key, nil); p != nil || err != nil {
		return p, err
	}
	hello := map[string]any{"type": "hello", "v": protocol.Version, "token": key.token, "outlook": view.Outlook}
	if view.Spectator {
		hello["view"] = "spectator"
	}
	return h.openPoller(key, encode(hello))
}

// openPoller joins a room, and returns a poller that the caller must exit. A key
// without a token gets the welcome's.
func (h *Hub) openPoller(key pollerKey, hello []byte) (*poller, error) {
	opened := &poller{Mailbox: longpoll.NewMailbox(), hub: h}
	reserved, refusal := h.clients.add(opened)
	if refusal != nil {
		return nil, refusal
	}
	var chosen *poller
	session, err := h.clients.join(opened, reserved, key.code, hello)
	if err == nil {
		var token string
		if token, err = opened.Open(session); err == nil {
			key.token = cmp.Or(key.token, token)
			chosen, err = h.pollers.enter(key, opened)
		}
	}
	if chosen != opened {
		opened.dismiss()
		opened.exit(false)
	}
	return chosen, err
}

// enter returns the poller with a key, entered. If there is none, the candidate becomes it.
func (all *pollers) enter(key pollerKey, candidate *poller) (*poller, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if found := all.byKey[key]; found != nil {
		if entered, err := found.Enter(); err != nil {
			return nil, err
		} else if entered {
			return found, nil
		}
	}
	if candidate != nil {
		candidate.key, all.byKey[key] = key, candidate
	}
	return candidate, nil
}

func (all *pollers) forget(p *poller) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byKey[p.key] == p {
		delete(all.byKey, p.key)
	}
}

func (p *poller) exit(hungUp bool) {
	p.Exit(hungUp)
	if p.dismissed.Load() {
		p.dismiss()
	}
}

func (p *poller) tend(now time.Time) {
	if p.Lapse(now) {
		p.hub.pollers.forget(p)
		p.hub.clients.remove(p)
	}
}

// dismiss has the mailbox lapse as soon as no call is using it.
func (p *poller) dismiss() {
	p.dismissed.Store(true)
	p.tend(time.Now().Add(time.Hour))
}

func (p *poller) abort() { p.Close(restarting) }
