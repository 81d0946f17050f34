//go:build unix

package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/vida-life/vida/internal/app/cluster"
)

func TestMistakesAreNamed(t *testing.T) {
	s := newSite(t)
	s.write("empty", "\n")
	for line, words := range map[string]string{
		"run":                              `run takes "--"`,
		"run soups -n 5":                   `stand after "--"`,
		"run -- render glider":             "a job is soups",
		"run -- run glider":                "only with --each",
		"run -- parent --min glider":       "parent --min cannot be cut",
		"run -- soups --merge a b":         "soups --merge cannot be cut",
		"run -- soups --lease 3s":          `stands before "--"`,
		"run --replicas 3 -- soups":        "not in a cluster",
		"run --lease 1ms -- soups":         "--lease takes",
		"run --threads -1 -- soups":        "cannot be negative",
		"run --threads x -- soups":         "must be a whole number",
		"submit -- soups":                  "takes a name",
		"submit a.b -- soups":              "cannot be a job's name",
		"submit a -- soups":                "no server is there",
		"result":                           "the name of one job",
		"status --server nats://u:pw@[":    "cannot connect to [: that is no URL",
		"status --token-file empty":        "must hold a token",
		"serve":                            "needs --store",
		"serve --store s --addr 4222":      "HOST:PORT",
		"serve --store s --addr :0":        "needs credentials",
		"serve --store s --addr 0.0.0.0:0": "needs credentials",
		"serve --store s --addr [::]:0":    "needs credentials",
	} {
		s.expect(2, words, "vida-cluster "+line)
	}
	if files := s.files(); len(files) > 1 {
		t.Errorf("%d files were made", len(files))
	}
}

func TestAServerWithoutJetStreamIsNamed(t *testing.T) {
	s := newSite(t)
	s.url = fmt.Sprint("127.0.0.1:", s.freePorts(1)[0])
	s.write("plain.conf", "listen: "+s.url)
	s.start("nats-server plain.conf")
	s.await("the server", func() bool { return !strings.Contains(s.run("vida-cluster status").errors, "no server") })
	s.expect(2, "JetStream turned off", "vida-cluster submit job -- soups")
}

func TestAJobIsWatchedCancelledAndRemoved(t *testing.T) {
	s := newSite(t)
	s.serve("")
	c, _ := s.client()
	s.expect(2, "another server is using", "vida-cluster serve --store store --addr 127.0.0.1:0")
	s.expect(2, "cannot start", "vida-cluster serve --store other --addr "+strings.TrimPrefix(s.url, "nats://"))
	s.expect(0, "no jobs", "vida-cluster status")
	s.expect(0, "submitted", "vida-cluster submit haul --slice 50ms -- soups -n 1e9")
	s.expect(2, "already a job", "vida-cluster submit haul -- soups")
	s.expect(0, "haul: it has no worker", "vida-cluster status")

	worker := s.work()
	s.awaitShare(c, "haul", 1e-7)
	status := s.status()
	job := status.Jobs[0]
	if job.Share <= 0 || job.Rate <= 0 || job.SecondsLeft == nil || job.Workers != 1 || job.Total != "1000000000" ||
		!slices.Equal(status.Workers[0].Merges, []string{"haul"}) {
		t.Errorf("%+v", status)
	}
	s.expect(0, "soups/s", "vida-cluster status haul")
	s.expect(3, "still running", "vida-cluster result haul")
	s.expect(2, "cancel it first", "vida-cluster remove haul")
	s.expect(0, `"state":"cancelled"`, "vida-cluster cancel --json haul")
	s.await("the worker to leave the job", func() bool { return worker.said("haul: left") > 0 })
	s.expect(130, "xs4_33", "vida-cluster result --wait haul")
	s.expect(0, "", "vida-cluster remove haul")
	s.expect(2, "no job named haul", "vida-cluster result haul")

	s.check(worker.Process.Signal(syscall.SIGTERM))
	if e := worker.end(); e.code != 0 {
		t.Errorf("%+v", e)
	}
}

// The other parts would search for hours.
func TestATimeOutOrAFindStopsEveryWorker(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	workers := []*process{s.work(), s.work()}
	s.expect(0, "", "vida-cluster submit late -- find --period 7 --move 0,-1 --width 12 --timeout 1s")
	s.expect(3, "time limit of 1s ran out; the longest partial ship", "vida-cluster result --wait late")
	const ship = "find --period 4 --move 0,-1 --width 13 --symmetry D2| --json"
	s.expect(0, "", "vida-cluster submit ship --slice 1ms -- "+ship)
	s.expect(0, `"apgcode":"xq4_`, "vida-cluster result --wait ship")
	for _, worker := range workers {
		s.await("a worker to leave", func() bool { return worker.said("left") == worker.said("joined") })
	}
}

func TestAnInterruptedRunKeepsItsCensusAndLeavesNothingElse(t *testing.T) {
	s := newSlowSite(t)
	scratch := t.TempDir()
	s.env = append(s.env, "TMPDIR="+scratch)
	run := s.start("vida-cluster run --threads 1 -- soups -n 1e9 -o census.json")
	s.await("a checkpoint", func() bool { _, err := os.Stat(s.folder + "/census.json"); return err == nil })
	s.check(run.Process.Signal(os.Interrupt))
	if e := run.end(); e.code != 130 || !strings.Contains(e.errors, "the same command goes on") {
		t.Errorf("%+v", e)
	}
	s.expect(0, "xs4_33", "vida soups --merge census.json")
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestAnotherUsersJobWritesOnlyNewFilesHere(t *testing.T) {
	s := newSite(t)
	s.serve("")
	s.work()
	outside := t.TempDir() + "/later.rle"
	other := s.elsewhere()
	other.env = append(slices.Clone(s.env), "HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	other.write("mine.rle", "keep")
	paths := map[string]string{"far": outside, "hidden": ".profile", "taken": "mine.rle", "new": "new.rle"}
	for name, path := range paths {
		s.expect(0, "", "vida-cluster submit "+name+" -- run --each glider -o "+path)
		if name != "new" {
			other.expect(2, "submitted elsewhere", "vida-cluster result --wait "+name)
		}
	}
	other.expect(0, "", "vida-cluster result --wait new")
	other.expect(0, "", "vida-cluster result --wait far -o far.rle")
	other.expect(2, "without --proof", "vida-cluster result far -o far.rle --proof p")
	if files := other.files(); len(files) != 3 || files["mine.rle"] != "keep" || files["far.rle"] != files["new.rle"] {
		t.Errorf("%q", files)
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("the job's path was written")
	}
	s.expect(0, "", "vida-cluster result far")
	_, err := os.Stat(outside)
	s.check(err)
}

func (s *site) writeCertificate() {
	public, private, err := ed25519.GenerateKey(nil)
	s.check(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	s.check(err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	s.check(err)
	s.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	s.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

func TestAServerTakesOnlyItsTokenOverTLS(t *testing.T) {
	s := newSite(t)
	s.writeCertificate()
	s.write("token", "open sesame\n")
	s.write("notepad", "\ufeffopen sesame\r\n")
	s.write("wrong", "barley\n")
	s.serve("--token-file token --tls-cert cert.pem --tls-key key.pem")
	s.expect(2, "--tls-ca", "vida-cluster status --token-file token")
	s.expect(2, "other credentials", "vida-cluster status --tls-ca cert.pem")
	s.expect(2, "other credentials", "vida-cluster work --tls-ca cert.pem --token-file wrong")
	s.start("vida-cluster work --tls-ca cert.pem --token-file notepad")
	s.env = append(s.env, "VIDA_CLUSTER_TOKEN=open sesame")
	s.expect(0, "", "vida-cluster submit --tls-ca cert.pem job -- eden 1")
	s.expect(0, "Evolved", "vida-cluster result --tls-ca cert.pem --wait job")
}

func TestTheManualHasEachCommandAndFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cluster.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range cluster.Tree().Commands() {
		wanted := []string{"`" + cmd.Name()}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Shorthand == "" {
				wanted = append(wanted, "--"+flag.Name)
			}
		})
		for _, word := range wanted {
			if !strings.Contains(string(manual), word) {
				t.Errorf("the manual lacks %s", word)
			}
		}
	}
}
