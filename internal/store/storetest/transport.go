package storetest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"leapfrog/internal/store/redis"
)

// Secure is a server that also listens with TLS, under a self-signed
// certificate for 127.0.0.1.
type Secure struct {
	*Server
	TLSAddr   string
	Cert, Key string // PEM files, which it also accepts from a client
}

// StartTLS is [StartRedis] for a [Secure] server.
func StartTLS(t testing.TB, conf ...string) Secure {
	t.Helper()
	dir := t.TempDir()
	s := Secure{Cert: filepath.Join(dir, "cert.pem"), Key: filepath.Join(dir, "key.pem")}
	if err := s.certify(); err != nil {
		t.Fatal(err)
	}
	s.Server = StartRedis(t, append([]string{
		"tls-cert-file " + strconv.Quote(s.Cert), "tls-key-file " + strconv.Quote(s.Key),
		"tls-ca-cert-file " + strconv.Quote(s.Cert), "tls-auth-clients no", "tls-port " + anotherPort,
	}, conf...)...)
	s.TLSAddr = s.otherAddr
	return s
}

// Config says how to reach the server with TLS.
func (s Secure) Config() redis.Config {
	return redis.Config{URL: "rediss://" + s.TLSAddr + "?ca_file=" + s.Cert}
}

func (s Secure) certify() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "redis"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	cert, errCert := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	private, errKey := x509.MarshalPKCS8PrivateKey(key)
	return errors.Join(errCert, errKey,
		os.WriteFile(s.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600),
		os.WriteFile(s.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
}

// StartSocket is [StartRedis] for a server on a Unix socket, and returns its path.
func StartSocket(t testing.TB, conf ...string) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "redis") // the test's own may be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	path := filepath.Join(dir, "sock")
	StartRedis(t, append(conf, "unixsocket "+strconv.Quote(path))...)
	return path
}
