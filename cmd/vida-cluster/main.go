// Command vida-cluster runs vida's long searches on many machines. See "vida-cluster help".
package main

import (
	"os"

	"github.com/vida-life/vida/internal/app/cluster"
)

func main() { os.Exit(cluster.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
