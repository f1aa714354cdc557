// Package webclient works the staff page with no browser.
package webclient

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"puzzlekiosk/internal/kiosktest/rig"
)

// A Client returns an error for any status of 400 or more.
type Client struct {
	http http.Client
	site string
}

// New returns a client that connects through dial, or directly if that is nil.
func New(site string, dial func(ctx context.Context, network, address string) (net.Conn, error)) *Client {
	jar, _ := cookiejar.New(nil)
	return &Client{site: site, http: http.Client{
		Jar: jar, Timeout: rig.Patience, Transport: &http.Transport{DialContext: dial, MaxIdleConnsPerHost: 16},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Allow gives each request so long.
func (c *Client) Allow(d time.Duration) { c.http.Timeout = d }

// SignIn starts the session that the other methods need.
func (c *Client) SignIn(password string) error {
	return c.Post("/sign-in", url.Values{"password": {password}})
}

// Get returns a page or a download.
func (c *Client) Get(path string) ([]byte, error) {
	return c.send(http.MethodGet, path, http.Header{}, nil)
}

// GetJSON asks for a page as a script does.
func (c *Client) GetJSON(path string, result any) error {
	answer, err := c.send(http.MethodGet, path, http.Header{"Accept": {"application/json"}}, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// Post sends a form.
func (c *Client) Post(path string, form url.Values) error {
	_, err := c.send(http.MethodPost, path, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, strings.NewReader(form.Encode()))
	return err
}

// Upload sends a file.
func (c *Client) Upload(path, name string, content []byte) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", name) // writing to a buffer cannot fail
	_, _ = file.Write(content)
	_ = form.Close()
	_, err := c.send(http.MethodPost, path, http.Header{"Content-Type": {form.FormDataContentType()}}, &body)
	return err
}

func (c *Client) send(method, path string, header http.Header, body io.Reader) ([]byte, error) {
	request, err := http.NewRequest(method, c.site+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s: %s", path, response.Status)
	}
	return answer, err
}
