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
)

// Rules are the least rights that gridroom needs with its default prefix.
// docs/storage.md gives the same.
const Rules = "~gridroom:* &gridroom:* -@all +@read +@write +@scripting +@pubsub +@connection -@dangerous +time +wait +info +config|get +cluster|slots"

// StartSecure is Start with TLS only, and an ACL user held to Rules. URL logs in
// as that user, "gridroom".
func StartSecure(t testing.TB, settings ...string) *Server {
	t.Helper()
	s := newServer(t, redisProgram(t))
	certificate, key := selfSigned(t)
	s.caFile = s.writeFile("certificate.pem", certificate)
	password, adminPassword := rand.Text(), rand.Text()
	s.url = "rediss://gridroom:" + password + "@" + s.Addr()

	options := s.adminOptions()
	options.Password, options.TLSConfig = adminPassword, &tls.Config{RootCAs: x509.NewCertPool()}
	options.TLSConfig.RootCAs.AppendCertsFromPEM(certificate)
	check(t, s.admin.Close())
	s.admin = goredis.NewClient(options)

	return s.start(append([]string{
		"port 0", "tls-port " + strconv.Itoa(s.port), "tls-auth-clients no",
		"tls-cert-file " + strconv.Quote(s.caFile), "tls-key-file " + strconv.Quote(s.writeFile("key.pem", key)),
		"requirepass " + adminPassword, "user gridroom on >" + password + " " + Rules,
	}, settings...)...)
}

func selfSigned(t testing.TB) (certificatePEM, keyPEM []byte) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "redistest"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	check(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})
}
