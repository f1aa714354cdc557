package voice

import (
	"errors"
	"io"
	"os/exec"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// pipe runs a child, and hands its output to use.
func pipe(cmd *exec.Cmd, use func(io.Reader) error) (useErr, childErr error) {
	var last complaint
	cmd.Stderr = &last
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, notInstalled(cmd.Args[0])
	}
	if err != nil {
		return nil, err
	}
	if useErr = use(output); useErr != nil {
		_ = cmd.Process.Kill() // it may have ended already
	}
	childErr = cmd.Wait()
	if childErr != nil && last != "" {
		childErr = last
	}
	return useErr, childErr
}

// complaint is the last line of a child's standard error. A damaged recording may draw one for every frame.
type complaint string

func (c complaint) Error() string { return string(c) }

func (c *complaint) Write(data []byte) (int, error) {
	if text := strings.TrimSpace(string(data)); text != "" {
		*c = complaint(text[strings.LastIndex(text, "\n")+1:])
	}
	return len(data), nil
}

func notInstalled(program string) error {
	return phrase.Errorf("the package %s is not installed", program)
}
