package gateway

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
)

// A dialer reaches the gateway. The WebSocket library would see to TLS and
// proxies itself, but then a [socket] would lie beneath TLS and see nothing.
type dialer struct {
	proxy func(*http.Request) (*url.URL, error)
	roots *x509.CertPool // nil for the system's
}

func (d dialer) dial(ctx context.Context, addr string, secure bool) (net.Conn, error) {
	if !secure {
		return (&net.Dialer{}).DialContext(ctx, "tcp", addr)
	}
	target := &url.URL{Scheme: "https", Host: addr}
	proxy, err := d.proxy(&http.Request{URL: target})
	if err != nil || proxy != nil && (proxy.Scheme != "http" || proxy.Port() == "") {
		return nil, fmt.Errorf("to reach %s, HTTPS_PROXY must have the form http://host:port", addr)
	}
	hop := addr
	if proxy != nil {
		hop = proxy.Host
	}
	raw, err := (&net.Dialer{}).DialContext(ctx, "tcp", hop)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { raw.Close() })()
	if proxy != nil {
		err = tunnel(raw, addr, proxy.User)
	}
	conn := tls.Client(raw, &tls.Config{ServerName: target.Hostname(), RootCAs: d.roots})
	if err == nil {
		err = conn.Handshake()
	}
	if err != nil {
		raw.Close()
		return nil, err
	}
	return conn, nil
}

// tunnel asks the HTTP proxy at the other end of conn to connect it to addr.
func tunnel(conn net.Conn, addr string, user *url.Userinfo) error {
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: addr}, Host: addr, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		req.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := req.Write(conn); err != nil {
		return err
	}
	// The reader can hold nothing past the response, as in TLS the client speaks first.
	resp, err := http.ReadResponse(bufio.NewReader(conn), req) //nolint:bodyclose // its body is the tunnel
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("the proxy answered %s", resp.Status)
	}
	return err
}
