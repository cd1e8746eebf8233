package hub

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/time/rate"

	"gridroom/room/protocol"
)

// site knows where browsers reach the server, and whose word on a request's address counts.
type site struct {
	// publicURL is nil unless the admin gave one.
	publicURL  *url.URL
	listenAddr net.Addr
	proxies    []netip.Prefix
	log        *slog.Logger
	// originLog keeps a misconfigured proxy from filling the log.
	originLog rate.Sometimes
}

// peerAddr is the other end of the request's own connection.
func peerAddr(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // What is not TCP gets the zero address.
	return peer.Addr().Unmap().WithZone("")
}

func (s *site) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.proxies, func(proxies netip.Prefix) bool { return proxies.Contains(addr) })
}

// clientAddr is the last address in the request's way that is not a trusted
// proxy's. Whatever stands before it, the client could have written.
func (s *site) clientAddr(r *http.Request) netip.Addr {
	addr := peerAddr(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusts(addr) {
			break
		}
		addr = earlier.Unmap()
	}
	return addr
}

// forwarded is a header's first value if a trusted proxy sent it, or otherwise.
func (s *site) forwarded(r *http.Request, header, otherwise string) string {
	if first, _, _ := strings.Cut(r.Header.Get(header), ","); first != "" && s.trusts(peerAddr(r)) {
		return strings.TrimSpace(first)
	}
	return otherwise
}

// baseURL is where the caller's friends would find the server. It ends in a slash.
func (s *site) baseURL(r *http.Request) string {
	if s.publicURL != nil {
		return s.publicURL.String()
	}
	if lan := s.lanURL(r); lan != "" {
		return lan
	}
	base := url.URL{Scheme: "http", Host: s.forwarded(r, "X-Forwarded-Host", r.Host), Path: "/"}
	if r.TLS != nil || s.forwarded(r, "X-Forwarded-Proto", "") == "https" {
		base.Scheme = "https"
	}
	return base.String()
}

// checkOrigin refuses a request that another site's page made.
func (s *site) checkOrigin(r *http.Request) error {
	claimed := r.Header.Get("Origin")
	if claimed == "" {
		return nil
	}
	host, public := s.forwarded(r, "X-Forwarded-Host", r.Host), ""
	if s.publicURL != nil {
		public = s.publicURL.String()
	}
	if origin, err := url.Parse(claimed); err == nil && origin.Host != "" {
		if sameSite(origin, &url.URL{Scheme: origin.Scheme, Host: host}) || s.publicURL != nil && sameSite(origin, s.publicURL) {
			return nil
		}
	}
	s.originLog.Do(func() {
		s.log.Warn("refused a page from another origin: if it is this server's own, set --public-url",
			"origin", claimed, "host", host, "public_url", public, "client", s.clientAddr(r))
	})
	return protocol.Errorf(protocol.Forbidden, "this page's address is not the server's: behind a proxy, its admin must set --public-url")
}

func sameSite(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		if u.Port() != "" {
			return u.Port()
		}
		return map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

// lanURL is for a browser on the server's own machine, whose address is of no
// use to a phone. It is looked up each time, because laptops change networks.
func (s *site) lanURL(r *http.Request) string {
	listening, ok := s.listenAddr.(*net.TCPAddr)
	if !ok || !listening.IP.IsUnspecified() || !peerAddr(r).IsLoopback() || r.Header.Get("X-Forwarded-For") != "" || !namesThisMachine(r.Host) {
		return ""
	}
	addr := lanAddr()
	if !addr.IsValid() {
		return ""
	}
	return "http://" + netip.AddrPortFrom(addr, uint16(listening.Port)).String() + "/"
}

func namesThisMachine(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	addr, _ := netip.ParseAddr(name)
	return addr.IsLoopback() || addr.IsUnspecified() || strings.HasSuffix("."+strings.TrimSuffix(name, "."), ".localhost")
}

// virtualInterfaces start the names of networks that lead to containers and virtual machines.
var virtualInterfaces = []string{"docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "cni", "podman", "lxc", "vmware", "virtualbox"}

// lanAddr returns this machine's IPv4 address on a real network, if it has one.
func lanAddr() netip.Addr {
	interfaces, _ := net.Interfaces() // With none, the page warns.
	for _, network := range interfaces {
		virtual := slices.ContainsFunc(virtualInterfaces, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(network.Name), prefix) })
		if virtual || network.Flags&net.FlagRunning == 0 || network.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		addrs, _ := network.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				return prefix.Addr()
			}
		}
	}
	return netip.Addr{}
}

// subPath has no slash at its end.
func (s *site) subPath() string {
	if s.publicURL == nil {
		return ""
	}
	return strings.TrimSuffix(s.publicURL.Path, "/")
}
