package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/text"
)

// A secret is not taken from a flag of its own, since every user of the machine can see those.
const (
	serverVariable = "VIDA_CLUSTER_SERVER"
	tokenVariable  = "VIDA_CLUSTER_TOKEN"
	defaultAddr    = "127.0.0.1:4222"
)

// connection holds the flags that say how to reach the server, and what has come of that.
type connection struct {
	server, tokenFile, creds string
	tlsCA, tlsCert, tlsKey   string
	replicas                 int

	conn *nats.Conn

	// The mutex guards the rest.
	mutex sync.Mutex
	// isPatient says to try a failed request again for ever.
	isPatient bool
	// trouble is the last failure that has lasted, and troubled its time.
	trouble  error
	troubled time.Time
}

// addServer adds the flags of a client. ByDefault says where it goes without them.
func (c *connection) addServer(cmd *cobra.Command, byDefault string) {
	flags := cmd.Flags()
	flags.StringVar(&c.server, "server", "",
		"the `URL` of the NATS server, or several with commas (default: "+byDefault+")")
	c.addSecrets(cmd, "to give to a server that asks for one")
	flags.StringVar(&c.creds, "creds", "", "a NATS credentials `file`")
	flags.StringVar(&c.tlsCA, "tls-ca", "", "use TLS, and trust the certificates in this `file`")
	flags.IntVar(&c.replicas, "replicas", 0, "keep `N` copies of what is stored (default: 3 in a cluster, else 1)")
}

const usualServer = "$" + serverVariable + ", else " + defaultAddr

// addSecrets adds the flags that a server has too.
func (c *connection) addSecrets(cmd *cobra.Command, certificateUse string) {
	flags := cmd.Flags()
	flags.StringVar(&c.tokenFile, "token-file", "", "a `file` with the cluster's secret (default: $"+tokenVariable+")")
	flags.StringVar(&c.tlsCert, "tls-cert", "", "the `file` of a TLS certificate, "+certificateUse)
	flags.StringVar(&c.tlsKey, "tls-key", "", "the `file` of its key")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
}

// mostTokenBytes keeps a token well within the line of the protocol that carries it.
const mostTokenBytes = 1024

// token returns the secret, which is empty if none is given.
func (c *connection) token() (string, error) {
	if c.tokenFile == "" {
		return strings.TrimSpace(os.Getenv(tokenVariable)), nil
	}
	file, err := os.Open(c.tokenFile)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(text.NewReader(file), mostTokenBytes+1))
	token := strings.TrimSpace(string(content))
	if err == nil && (token == "" || len(content) > mostTokenBytes || token != text.Printable(token)) {
		err = fmt.Errorf("%s must hold a token: one line of text, of up to %d bytes", c.tokenFile, mostTokenBytes)
	}
	return token, err
}

// url returns where the server is.
func (c *connection) url() string { return cmp.Or(c.server, os.Getenv(serverVariable), defaultAddr) }

// redacted returns a list of URLs from its last host on, and so without any password or token.
func redacted(urls string) string { return urls[strings.LastIndexByte(urls, '@')+1:] }

const (
	// reconnectTime is the wait between two tries to reach a server.
	reconnectTime = 250 * time.Millisecond
	// A server that has not answered two pings is left, and they are pingTime apart. NATS would wait for minutes.
	pingTime = 5 * time.Second
)

func (c *connection) options() ([]nats.Option, error) {
	token, err := c.token()
	opts := []nats.Option{
		nats.Name("vida-cluster"),
		nats.MaxReconnects(-1), nats.ReconnectWait(reconnectTime), nats.PingInterval(pingTime),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the request that fails tells of it
	}
	if token != "" {
		opts = append(opts, nats.Token(token))
	}
	if c.creds != "" {
		opts = append(opts, nats.UserCredentials(c.creds))
	}
	if c.tlsCA != "" {
		opts = append(opts, nats.RootCAs(c.tlsCA))
	}
	if c.tlsCert != "" {
		opts = append(opts, nats.ClientCert(c.tlsCert, c.tlsKey))
	}
	return opts, err
}

// connect opens the cluster. The caller must call disconnect. Further options may name a server in this process.
func (a *app) connect(ctx context.Context, further ...nats.Option) (*queue.Cluster, error) {
	const mostReplicas = 5 // as in JetStream
	if a.replicas < 0 || a.replicas > mostReplicas {
		return nil, fmt.Errorf("--replicas takes a number from 1 to %d", mostReplicas)
	}
	opts, err := a.options()
	if err != nil {
		return nil, err
	}
	for start := time.Now(); ; queue.Sleep(ctx, reconnectTime) {
		a.conn, err = nats.Connect(a.url(), append(opts, further...)...)
		if err == nil {
			return queue.Open(ctx, a.conn, queue.Options{Replicas: a.replicas, Trouble: a.heed})
		}
		if !a.isPatient || !isAbsence(err) {
			return nil, a.explainConnecting(err)
		}
		if err := cmp.Or(ctx.Err(), a.heed(a.explainConnecting(err), time.Since(start))); err != nil {
			return nil, err
		}
	}
}

// isAbsence reports whether a connection has failed for want of a server, which may yet come.
func isAbsence(err error) bool {
	failure, isNetwork := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || isNetwork && failure.Op != "remote error"
}

func (c *connection) explainConnecting(err error) error {
	cause := err.Error()
	switch {
	case errors.As(err, new(*url.Error)): // its message has the URL, with any password
		cause = "that is no URL, such as nats://host:4222"
	case errors.Is(err, nats.ErrNoServers):
		cause = `no server is there; "vida-cluster serve" starts one`
	case errors.Is(err, nats.ErrAuthorization):
		cause = "the server wants other credentials; see --token-file and --creds in the help"
	case errors.Is(err, nats.ErrSecureConnWanted):
		cause = "the server does not take TLS"
	case errors.As(err, new(x509.HostnameError)):
		cause += "; give --server the name that is in the certificate"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		cause += "; --tls-ca names the certificates to trust"
	}
	return fmt.Errorf("cannot connect to %s: %s", redacted(c.url()), cause)
}

func (c *connection) disconnect() {
	if c.conn != nil {
		c.conn.Close()
	}
}

const (
	// noteAfter is how long a request may fail before that is told. A change of leader is often over by then.
	noteAfter = 2 * time.Second
	// patience is how long it may fail before a command that does not wait gives up. An election takes up to 10 s.
	patience = 20 * time.Second
	// troubleTime is how long a failure counts as the present state.
	troubleTime = 10 * time.Second
)

// heed is queue.Options.Trouble.
func (a *app) heed(err error, tried time.Duration) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	isLasting := errors.Is(err, queue.ErrFull) || errors.Is(err, queue.ErrNoJetStream) ||
		errors.Is(err, queue.ErrNotClustered)
	switch {
	case !a.isPatient && (isLasting || tried > patience):
		return err
	case !isLasting && tried < noteAfter:
		return nil
	case time.Since(a.troubled) > troubleTime || err.Error() != a.trouble.Error():
		a.note("%v; still trying", withHint(err))
	}
	a.trouble, a.troubled = err, time.Now()
	return nil
}

// lastTrouble returns the failure of some request that is still being tried, or nil.
func (c *connection) lastTrouble() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if time.Since(c.troubled) > troubleTime {
		return nil
	}
	return c.trouble
}

func (c *connection) setPatient(isPatient bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.isPatient = isPatient
}
