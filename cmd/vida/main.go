// Command vida runs Conway's Game of Life forward and backward. See "vida help".
package main

import (
	"os"

	"github.com/vida-life/vida/internal/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
