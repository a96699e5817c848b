package gateway

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func TestDialWithTLSAndProxies(t *testing.T) {
	upgrade := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ws, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			ws.Close()
		}
	})
	plain, selfSigned := httptest.NewServer(upgrade), httptest.NewTLSServer(upgrade)
	defer plain.Close()
	defer selfSigned.Close()

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		if r.Method != http.MethodConnect || r.Header.Get("Proxy-Authorization") != "Basic YW5uOnNlY3JldA==" {
			fmt.Fprint(near, "HTTP/1.1 407\r\n\r\n")
			return
		}
		far, err := net.Dial("tcp", r.Host)
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go io.Copy(far, near) //nolint:errcheck // ends when either side hangs up
		_, _ = io.Copy(near, far)
	}))
	defer proxy.Close()
	via := proxy.Listener.Addr().String()
	withLogin := &url.URL{Scheme: "http", Host: via, User: url.UserPassword("ann", "secret")}

	for _, c := range []struct {
		proxy   *url.URL
		gateway *httptest.Server
		want    string
	}{
		{nil, plain, "<nil>"},
		{withLogin, plain, "<nil>"},
		{nil, selfSigned, "certificate"},
		{withLogin, selfSigned, "certificate"},
		{&url.URL{Scheme: "http", Host: via}, plain, "the proxy answered 407"},
		{&url.URL{Scheme: "socks5", Host: via}, plain, "HTTPS_PROXY must"},
	} {
		by := &http.Transport{Proxy: http.ProxyURL(c.proxy), DialContext: new(net.Dialer).DialContext}
		if _, err := dial(t.Context(), by, strings.Replace(c.gateway.URL, "http", "ws", 1)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("to %s through %v: got %v, want %q", c.gateway.URL, c.proxy, err, c.want)
		}
	}
}
