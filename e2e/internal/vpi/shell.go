package vpi

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"puzzlekiosk/internal/kiosktest/rig"
)

// logIn opens the one SSH connection that serves a whole boot.
func (p *Pi) logIn(address string) {
	p.t.Helper()
	pem, err := os.ReadFile(filepath.Join(p.image, "key"))
	rig.Must(p.t, err)
	key, err := ssh.ParsePrivateKey(pem)
	rig.Must(p.t, err)
	config := &ssh.ClientConfig{
		User:            "root",
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(key)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // our own guest, on loopback
	}
	rig.Await(p.t, "the Pi to boot (see its console log)", func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		// QEMU accepts at once, and stays silent until the guest has a network.
		hangUp := time.AfterFunc(15*time.Second, func() { _ = conn.Close() })
		session, channels, requests, err := ssh.NewClientConn(conn, address, config)
		if !hangUp.Stop() || err != nil {
			return fmt.Errorf("no login: %w", err)
		}
		p.ssh = ssh.NewClient(session, channels, requests)
		return nil
	})
}

// Run runs a shell command as root, and returns all that it printed, trimmed.
func (p *Pi) Run(command string) string {
	p.t.Helper()
	out, err := p.Try(command)
	rig.Must(p.t, err)
	return out
}

// Try is Run for a command that may fail.
func (p *Pi) Try(command string) (string, error) {
	return p.execute(command, nil)
}

// Put writes a file, and syncs that file alone to the card. The path must need
// no quoting.
func (p *Pi) Put(path string, content []byte) {
	p.t.Helper()
	_, err := p.execute(fmt.Sprintf("cat >%s && sync %[1]s", path), content)
	rig.Must(p.t, err)
}

// Dial connects to a TCP port on the Pi's own loopback.
func (p *Pi) Dial(port int) (net.Conn, error) {
	return p.ssh.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

func (p *Pi) execute(command string, input []byte) (string, error) {
	// Hanging up ends the wait even if the whole guest has frozen.
	client := p.ssh
	defer time.AfterFunc(rig.Patience, func() { _ = client.Close() }).Stop()

	session, err := client.NewSession()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	defer session.Close()
	session.Stdin = bytes.NewReader(input)
	out, err := session.CombinedOutput(command)
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out)), err
}
