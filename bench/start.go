package main

import (
	"os"
)

func (b *bench) start() error {
	if err := os.WriteFile(b.path("empty.go"), []byte("package main\n\nfunc main() {}\n"), 0o600); err != nil {
		return err
	}
	empty, err := b.build("empty", b.path("empty.go"))
	if err != nil {
		return err
	}
	commands := [][]string{{empty}}
	for _, task := range [][2]string{
		{"eden", "010,101,010"},
		{"arrowslit", "3bo$bobo$2b2o3$2o11b2o$2o11b2o!"},
		{"obi", "50 100\n" + b.soup(0, 50, 50, 50).String()},
	} {
		if err := os.WriteFile(b.path(task[0]), []byte(task[1]), 0o600); err != nil {
			return err
		}
		commands = append(commands, []string{b.vida, task[0], b.path(task[0])})
	}
	seconds := make([][]float64, len(commands))
	for range 300 {
		for i, command := range commands {
			r, err := run([]int{0}, command[0], command[1:]...)
			if err != nil {
				return err
			}
			seconds[i] = append(seconds[i], r.seconds)
		}
	}
	row("an empty Go program", "%.2f ms", 1000*median(seconds[0]))
	for i, command := range commands[1:] {
		atMost("vida "+command[1]+", times that", median(seconds[i+1])/median(seconds[0]), 3)
	}
	return nil
}
