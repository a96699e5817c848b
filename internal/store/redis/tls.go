package redis

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"strings"
	"time"

	"leapfrog/internal/store"
)

// tlsFiles are the PEM files that a URL names.
type tlsFiles struct{ ca, cert, key string }

func (f tlsFiles) load(config *tls.Config) error {
	if f.ca != "" {
		pem, err := os.ReadFile(f.ca)
		if err != nil {
			return fmt.Errorf("the file of the option ca_file cannot be read: %w", withoutPath(err))
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return errors.New("the file of the option ca_file holds no certificate in PEM form")
		}
	}
	if f.cert != "" || f.key != "" {
		pair, err := tls.LoadX509KeyPair(f.cert, f.key)
		if err != nil {
			return fmt.Errorf("the options cert_file and key_file must name a certificate and its key in PEM form: %w", withoutPath(err))
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return nil
}

// withoutPath keeps a piece of the URL out of an error.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// explainTLS adds the cure to a failure to connect, if TLS is its cause. When
// the two ends disagree, the error is only a hang-up or a timeout, so it asks
// the server. It sends no password.
func (t target) explainTLS(ctx context.Context, err error) error {
	if refused(err) || t.addr == "" || errors.Is(err, store.ErrUnusable) {
		return err
	}
	unusable := func(cure string, cause error) error { return fmt.Errorf("%w: %s: %w", store.ErrUnusable, cure, cause) }
	if t.tls == nil {
		failure := t.ping(ctx, &tls.Config{ServerName: "redis"})
		if _, certified := errors.AsType[*tls.CertificateVerificationError](failure); certified {
			return unusable("it expects TLS; start the URL with rediss://", err)
		}
		return err
	}
	failure := t.ping(ctx, t.tls)
	_, misnamed := errors.AsType[x509.HostnameError](failure)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](failure)
	switch {
	case failure == nil:
	case misnamed:
		return unusable("its certificate is for another name; use that name in the URL, or add ?skip_verify=true to encrypt without checking who answers", failure)
	case untrusted:
		return unusable("its certificate is not trusted; add ?ca_file=/path/ca.pem to the URL, or ?skip_verify=true to encrypt without checking who answers", failure)
	case strings.Contains(failure.Error(), "remote error: tls: ") && strings.Contains(failure.Error(), "certificate"):
		return unusable("it wants a client certificate that it trusts; add the options cert_file and key_file to the URL", failure)
	case t.ping(ctx, nil) == nil:
		return unusable("it does not use TLS on this port; start the URL with redis://, or use its TLS port", err)
	}
	return err
}

// ping reports whether a Redis answers at all, even with a refusal.
func (t target) ping(ctx context.Context, config *tls.Config) error {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", t.addr)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(dialTimeout)); err != nil {
		return err
	}
	if config != nil {
		conn = tls.Client(conn, config)
	}
	_, _ = io.WriteString(conn, "PING\r\n") // if this fails, the read brings the reason
	var first [1]byte
	if _, err := io.ReadFull(conn, first[:]); err != nil {
		return err
	}
	if first[0] != '+' && first[0] != '-' {
		return errors.New("it is not Redis")
	}
	return nil
}
