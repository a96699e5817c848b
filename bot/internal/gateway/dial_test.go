package gateway

import (
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestDialWithTLSAndProxies(t *testing.T) {
	gateway := httptest.NewTLSServer(http.NotFoundHandler())
	defer gateway.Close()
	addr, roots := gateway.Listener.Addr().String(), x509.NewCertPool()
	roots.AddCert(gateway.Certificate())

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != addr || r.Header.Get("Proxy-Authorization") != "Basic YW5uOnNlY3JldA==" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", addr)
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go io.Copy(far, near) //nolint:errcheck // ends when either side hangs up
		_, _ = io.Copy(near, far)
	}))
	defer proxy.Close()
	via := proxy.Listener.Addr().String()

	for _, c := range []struct {
		proxy *url.URL
		roots *x509.CertPool
		want  string
	}{
		{nil, roots, "404 page not found"},
		{nil, x509.NewCertPool(), "certificate"},
		{&url.URL{Scheme: "http", Host: via, User: url.UserPassword("ann", "secret")}, roots, "404 page not found"},
		{&url.URL{Scheme: "http", Host: via}, roots, "the proxy answered 407"},
		{&url.URL{Scheme: "socks5", Host: via}, roots, "HTTPS_PROXY must"},
	} {
		var answer []byte
		conn, err := dialer{http.ProxyURL(c.proxy), c.roots}.dial(t.Context(), addr, true)
		if err == nil {
			fmt.Fprint(conn, "GET / HTTP/1.0\r\n\r\n")
			answer, err = io.ReadAll(conn)
			conn.Close()
		}
		if got := fmt.Sprintf("%s %v", answer, err); !strings.Contains(got, c.want) {
			t.Errorf("through %v: got %q, want %q", c.proxy, got, c.want)
		}
	}
}
