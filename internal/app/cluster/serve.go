package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/server"
)

func (a *app) serve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve --store DIR",
		Short: "Run a NATS server that keeps the jobs on disk",
		Long: `Run a NATS server that keeps the jobs on disk, and print its URL. It does no work itself.

It listens on loopback, where it takes any user of this machine unless it has a token.
Any other address needs a token, and should have TLS.`,
		Example: `  vida-cluster serve --store store
  vida-cluster serve --store store --addr :4222 --token-file token --tls-cert cert.pem --tls-key key.pem`,
		Args: cobra.NoArgs,
	}
	var opts server.Options
	cmd.Flags().StringVar(&opts.Store, "store", "", "the `folder` that holds the jobs")
	addr := cmd.Flags().String("addr", defaultAddr, "where to listen, as `HOST:PORT`; port 0 takes any that is free")
	cli.AddSize(cmd, &opts.MaxStore, "max-store",
		"store at most this much, such as 50GB (default: 3/4 of the free disk)")
	a.addSecrets(cmd, "which makes the server take only TLS")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if opts.Store == "" {
			return errors.New("serve needs --store, the folder for its jobs")
		}
		if opts.Addr, err = net.ResolveTCPAddr("tcp", *addr); err != nil || *addr == "" {
			return fmt.Errorf("--addr takes HOST:PORT, such as %s, and %q is not one", defaultAddr, *addr)
		}
		if opts.Token, err = a.token(); err != nil {
			return err
		}
		if a.tlsCert != "" {
			certificate, err := tls.LoadX509KeyPair(a.tlsCert, a.tlsKey)
			if err != nil {
				return fmt.Errorf("--tls-cert and --tls-key: %w", err)
			}
			opts.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13}
		}
		host, _, _ := net.SplitHostPort(*addr)
		return a.runServer(cmd.Context(), host, opts)
	}
	return cmd
}

// runServer serves until ctx ends. The host is as the user has named it, since a certificate has that name.
func (a *app) runServer(ctx context.Context, host string, opts server.Options) error {
	opts.Warn = func(message string) { a.note("server: %s", message) }
	s, err := server.Start(ctx, opts)
	if errors.Is(err, server.ErrNoToken) {
		return fmt.Errorf("%w; give --token-file, or set %s", err, tokenVariable)
	}
	if err != nil {
		return err
	}
	defer s.Close()
	scheme := "nats"
	switch {
	case opts.TLS != nil:
		scheme = "tls"
	case !opts.Addr.IP.IsLoopback():
		a.note("warning: without --tls-cert, the token and the jobs cross the network in the clear")
	}
	_, port, _ := net.SplitHostPort(s.Addr().String())
	if host == "" {
		host, _ = os.Hostname()
	}
	if _, err := fmt.Fprintf(a.stdout, "%s://%s\n", scheme, net.JoinHostPort(host, port)); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return nil
	case <-s.Broken.Done():
		return fmt.Errorf("%w; once that is mended, start it again, and the jobs go on", context.Cause(s.Broken))
	}
}
