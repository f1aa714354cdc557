package webclient

import (
	"context"
	"errors"
	"html"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
)

// Flood asks a kiosk on loopback for its costliest pages as fast as it can, until
// ctx ends. It comes from four addresses, two of them signed in, each with more
// connections than it is allowed. It returns how many requests were served and refused.
func Flood(ctx context.Context, site, password string) (served, refused int64, err error) {
	var (
		flooding                  sync.WaitGroup
		servedCount, refusedCount atomic.Int64
		clients                   []*Client
	)
	for i := range byte(4) {
		from := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2+i)}}
		clients = append(clients, New(site, from.DialContext))
		if i < 2 {
			if err := clients[i].SignIn(password); err != nil {
				return 0, 0, err
			}
		}
	}
	paths, err := clients[0].CostlyPaths()
	if err != nil {
		return 0, 0, err
	}
	// A page that has gone would be counted as refused.
	for _, path := range paths {
		if _, err := clients[0].Get(path); err != nil {
			return 0, 0, err
		}
	}
	for worker := range 20 * len(clients) {
		flooding.Go(func() {
			c := clients[worker%len(clients)]
			for n := worker; ctx.Err() == nil; n++ {
				var err error
				if n%50 == 0 {
					err = c.SignIn("a wrong guess")
				} else {
					_, err = c.Get(paths[n%len(paths)])
				}
				if err == nil {
					servedCount.Add(1)
				} else {
					refusedCount.Add(1)
				}
			}
		})
	}
	flooding.Wait()
	return servedCount.Load(), refusedCount.Load(), nil
}

// CostlyPaths returns the pages that take the kiosk most work.
func (c *Client) CostlyPaths() ([]string, error) {
	home, err := c.Get("/")
	preview := regexp.MustCompile(`/preview\?[^"]*`).Find(home)
	if preview == nil {
		return nil, errors.Join(errors.New("the page shows no picture"), err)
	}
	return []string{"/", "/screen.jpg", "/report", "/plays.csv", "/settings", html.UnescapeString(string(preview)) + "&large"}, nil
}
