package gateway

import (
	"bufio"
	"context"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/websocket"
)

// dial connects to the gateway the way that REST calls go, until life ends.
func dial(life context.Context, by *http.Transport, address string) (*websocket.Conn, error) {
	target, err := url.Parse(strings.Replace(address, "ws", "http", 1))
	if err != nil {
		return nil, err
	}
	proxy, err := by.Proxy(&http.Request{URL: target})
	if err != nil || proxy != nil && (proxy.Scheme != "http" || proxy.Port() == "") {
		return nil, fmt.Errorf("to reach %s, HTTPS_PROXY must have the form http://host:port", target.Host)
	}
	dialer := websocket.Dialer{ReadBufferSize: 64 << 10, NetDial: func(network, addr string) (net.Conn, error) {
		hop := addr
		if proxy != nil {
			hop = proxy.Host
		}
		conn, err := by.DialContext(life, network, hop)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(life, func() { conn.Close() })
		if proxy != nil {
			err = tunnel(conn, addr, proxy.User)
		}
		return conn, err
	}}
	ws, _, err := dialer.Dial(address, nil) //nolint:bodyclose // the library has read it
	if err == nil {
		ws.SetCloseHandler(func(int, string) error { return nil }) // an echo of code 1000 would end the session
	}
	return ws, err
}

// tunnel asks the HTTP proxy at the other end of conn to connect it to addr. The
// WebSocket library's own way panics on a refusal that gives no reason.
func tunnel(conn net.Conn, addr string, user *url.Userinfo) error {
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: addr}, Host: addr, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		req.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := req.Write(conn); err != nil {
		return err
	}
	// The reader can hold nothing past the response, as the client speaks first.
	resp, err := http.ReadResponse(bufio.NewReader(conn), req) //nolint:bodyclose // its body is the tunnel
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("the proxy answered %s", resp.Status)
	}
	return err
}
