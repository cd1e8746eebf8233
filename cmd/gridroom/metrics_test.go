package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestTheMainPortKeepsMetricsOffTheInternet(t *testing.T) {
	page := keepOffTheInternet(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for _, test := range []struct {
		peer, header string
		want         int
	}{
		{"127.0.0.1:1", "Accept", http.StatusOK},
		{"[::1]:1", "Accept", http.StatusOK},
		{"10.1.2.3:1", "Accept", http.StatusOK},
		{"203.0.113.7:1", "Accept", http.StatusForbidden},
		{"[2001:db8::1]:1", "Accept", http.StatusForbidden},
		{"127.0.0.1:1", "X-Forwarded-For", http.StatusForbidden},
		{"172.17.0.1:1", "Forwarded", http.StatusForbidden},
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/metrics", nil), httptest.NewRecorder()
		request.RemoteAddr = test.peer
		request.Header.Set(test.header, "10.0.0.1")
		if page.ServeHTTP(answer, request); answer.Code != test.want {
			t.Errorf("%+v got %d", test, answer.Code)
		}
	}
}
