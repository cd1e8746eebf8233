package redistest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"strconv"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/testkit"
)

// Rules are the least rights that gridroom needs with its default prefix.
// docs/storage.md gives the same.
const Rules = "~gridroom:* &gridroom:* -@all +@read +@write +@scripting +@pubsub +@connection -@dangerous +time +wait +info +config|get +bgrewriteaof +cluster|slots +cluster|shards"

// SentinelRules are the rights that gridroom needs on a Sentinel.
const SentinelRules = "&* -@all +@connection +subscribe +sentinel|get-master-addr-by-name +sentinel|sentinels +sentinel|replicas"

// StartSecure is Start with TLS only, and an ACL user held to Rules. URL logs in
// as that user, "gridroom".
func StartSecure(t testing.TB, settings ...string) *Server {
	t.Helper()
	return newCredentials(t).start(t, settings...)
}

// StartSecureSentinel is StartSentinel with TLS and ACL users throughout.
func StartSecureSentinel(t testing.TB) *Sentinel {
	t.Helper()
	return startSentinel(t, newCredentials(t), 1, nil)
}

// StartSecureCluster is StartCluster with TLS and an ACL user on every server.
func StartSecureCluster(t testing.TB) *Cluster {
	t.Helper()
	return startCluster(t, newCredentials(t), nil)
}

// credentials are shared by the servers of a deployment. Nil means an open one.
type credentials struct {
	certificate, key        []byte
	password, adminPassword string
}

func newCredentials(t testing.TB) *credentials {
	c := &credentials{password: rand.Text(), adminPassword: rand.Text()}
	c.certificate, c.key = selfSigned(t)
	return c
}

func (c *credentials) start(t testing.TB, settings ...string) *Server {
	t.Helper()
	s := newServer(t, redisProgram(t))
	if c == nil {
		return s.start(settings...)
	}
	return s.start(append(c.secure(s, c.password, Rules), settings...)...)
}

// secure prepares a server that has not started, and returns its settings.
func (c *credentials) secure(s *Server, password, rules string) []string {
	s.caFile = s.writeFile("certificate.pem", c.certificate)
	s.url = "rediss://gridroom:" + password + "@" + s.Addr()

	options := s.adminOptions()
	options.Password, options.TLSConfig = c.adminPassword, &tls.Config{RootCAs: x509.NewCertPool()}
	options.TLSConfig.RootCAs.AppendCertsFromPEM(c.certificate)
	testkit.Must(s.t, s.admin.Close())
	s.admin = goredis.NewClient(options)

	return []string{
		"port 0", "tls-port " + strconv.Itoa(s.port), "tls-auth-clients no", "tls-replication yes", "tls-cluster yes",
		"tls-cert-file " + strconv.Quote(s.caFile), "tls-ca-cert-file " + strconv.Quote(s.caFile),
		"tls-key-file " + strconv.Quote(s.writeFile("key.pem", c.key)),
		"requirepass " + c.adminPassword, "masterauth " + c.adminPassword, "user gridroom on >" + password + " " + rules,
	}
}

func selfSigned(t testing.TB) (certificatePEM, keyPEM []byte) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Must(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "redistest"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	testkit.Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	testkit.Must(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})
}
