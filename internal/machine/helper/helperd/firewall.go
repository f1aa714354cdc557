package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

const firewallTable = "inet puzzle_kiosk_hotspot"

// A firewall keeps a hotspot's phones to the kiosk itself. Its table belongs to a running nft, so
// no other program can flush it, no second hotspot can have it, and the kernel removes it when nft ends.
type firewall struct {
	commands io.Closer
	// fallen is closed once the rules have gone.
	fallen chan struct{}
}

var plainInterfaceName = regexp.MustCompile(`^[\w.-]+$`)

// firewallRules is one line, which nft applies whole or not at all.
func firewallRules(radio string, kiosk netip.Addr) (string, error) {
	if !plainInterfaceName.MatchString(radio) {
		return "", fmt.Errorf("a firewall rule cannot name the radio %q", radio)
	}
	fill := strings.NewReplacer("TABLE", firewallTable, "RADIO", `"`+radio+`"`, "KIOSK", kiosk.String())
	return fill.Replace(strings.Join([]string{
		"create table TABLE { flags owner; }",

		"add chain TABLE forward { type filter hook forward priority filter; }",
		"add rule TABLE forward iifname RADIO reject",
		"add rule TABLE forward oifname RADIO drop",

		// DHCP and the page get in. DNS does not, as NetworkManager's dnsmasq would pass it on.
		"add chain TABLE input { type filter hook input priority filter; }",
		"add rule TABLE input iifname RADIO udp dport 67 accept",
		"add rule TABLE input iifname RADIO ip daddr KIOSK tcp dport != { 22, 53 } accept",
		"add rule TABLE input iifname RADIO reject",
	}, "; ")), nil
}

// raiseFirewall returns once the rules are in force.
func raiseFirewall(radio string, kiosk netip.Addr) (*firewall, error) {
	rules, err := firewallRules(radio, kiosk)
	if err != nil {
		return nil, err
	}
	nft := exec.Command("nft", "--interactive")
	commands, err := nft.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := nft.StdoutPipe()
	if err != nil {
		return nil, err
	}
	nft.Stderr = nft.Stdout
	if err := nft.Start(); err != nil {
		return nil, err
	}
	giveUp := time.AfterFunc(timeout, func() { _ = nft.Process.Kill() })
	defer giveUp.Stop()
	_, _ = fmt.Fprintf(commands, "%s\nlist tables\n", rules) // if nft has died, its last words say why
	err = awaitTable(answers)

	wall := &firewall{commands: commands, fallen: make(chan struct{})}
	go func() {
		_, _ = io.Copy(io.Discard, answers)
		_ = nft.Wait()
		close(wall.fallen)
	}()
	if err != nil {
		wall.lower()
		return nil, err
	}
	return wall, nil
}

// awaitTable reads nft's answers. It says nothing of rules that it accepts, and then lists the tables.
func awaitTable(answers io.Reader) error {
	for lines := bufio.NewScanner(answers); lines.Scan(); {
		switch line := lines.Text(); {
		case line == "table "+firewallTable:
			return nil
		case strings.Contains(line, "Error"):
			return fmt.Errorf("nft: %s", line)
		}
	}
	return errors.New("nft stopped without making the firewall")
}

func (f *firewall) lower() {
	_ = f.commands.Close()
	<-f.fallen
}
