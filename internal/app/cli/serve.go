package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/web"
)

func (a *app) serve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Start the web page",
		Long: `Start the web page, and print its address. Ctrl-C stops it.

The page draws and runs patterns, answers the three tasks, goes backward, makes words
and photographs emerge, and finds and identifies objects. It needs no network.`,
		Example: "  vida serve\n  vida serve --addr 127.0.0.1:8000",
		Args:    cobra.NoArgs,
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:2323", "listen on this `host:port`; port 0 is any that is free")

	return a.command(cmd, func(ctx context.Context, _ []string) error {
		listener, err := net.Listen("tcp", *addr)
		if errors.Is(err, syscall.EADDRINUSE) && !cmd.Flags().Changed("addr") {
			listener, err = net.Listen("tcp", "127.0.0.1:0")
		}
		if err != nil {
			return err
		}
		if tcp, ok := listener.Addr().(*net.TCPAddr); ok && !tcp.IP.IsLoopback() {
			a.note("warning: the page has no password, so anybody who can reach %v can use this computer's time", tcp)
		}
		if _, err := fmt.Fprintf(a.stdout, "http://%v/\n", listener.Addr()); err != nil {
			return errors.Join(err, listener.Close())
		}
		return web.Serve(ctx, listener, web.Options{Threads: a.threads, MaxMemory: int64(a.memory)})
	})
}
