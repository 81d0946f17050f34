package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// routeFacts starts the page's server, and sends it the route probes in order. Their bodies are in folder.
func (p product) routeFacts(folder string) (facts []string, err error) {
	server := exec.Command(p.binary, "serve", "--addr", "127.0.0.1:0", "--timeout", "5m")
	stdout, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	defer func() {
		_ = server.Process.Kill() // it may have ended already
		_ = server.Wait()         // which reports the kill
	}()
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("vida serve printed no address: %w", err)
	}
	c := client{address: strings.TrimRight(address, "/\r\n"), folder: folder}
	for _, words := range probes("route") {
		status, answer, err := c.send(words[0], words[1], words[2:])
		if err != nil {
			return nil, err
		}
		for _, fact := range append(shapeOf(answer), fmt.Sprint("status ", status)) {
			facts = append(facts, fmt.Sprintf("route %s: %s", strings.Join(words, " "), fact))
		}
	}
	return facts, nil
}

// A client follows one universe on the server.
type client struct {
	address, folder string
	universe        string
}

// send makes a request whose body is that of the files.
func (c *client) send(method, path string, files []string) (status int, answer []byte, err error) {
	var body bytes.Buffer
	for _, name := range files {
		content, err := os.ReadFile(filepath.Join(c.folder, name))
		if err != nil {
			return 0, nil, err
		}
		body.Write(content)
	}
	request, err := http.NewRequest(method, c.address+strings.ReplaceAll(path, "{id}", c.universe), &body)
	if err != nil {
		return 0, nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	answer, err = io.ReadAll(response.Body)
	var state struct{ ID string }
	_ = json.Unmarshal(answer, &state) // most answers name no universe
	c.universe = cmp.Or(c.universe, state.ID)
	return response.StatusCode, answer, errors.Join(err, response.Body.Close())
}
