package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"puzzlekiosk/internal/staff/secrets"
)

func setSecret(kind secrets.Kind) func(context.Context, *call) error {
	name := map[secrets.Kind]string{secrets.PIN: "PIN", secrets.Password: "password"}[kind]
	return func(_ context.Context, c *call) error {
		secret, err := askSecret(c, name, kind)
		if err != nil {
			return err
		}
		if err := secrets.Open(c.settings.Data).Set(kind, secret); err != nil {
			return err
		}
		_, err = fmt.Fprintf(c.out, "The %s is set for the kiosk in %s.\n", name, c.settings.Data)
		return err
	}
}

// askSecret asks twice on a terminal, without echo, and otherwise reads one line.
func askSecret(c *call, name string, kind secrets.Kind) (string, error) {
	f, ok := c.in.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		line, _ := bufio.NewReader(io.LimitReader(c.in, 1024)).ReadString('\n')
		return secrets.Trim(line), nil
	}
	ask := func(prompt string) (string, error) {
		fmt.Fprint(c.err, prompt)
		answer, err := term.ReadPassword(int(f.Fd()))
		fmt.Fprintln(c.err)
		return string(answer), err
	}
	secret, err := ask("New " + name + ": ")
	if err != nil {
		return "", err
	}
	if err := kind.Validate(secret); err != nil {
		return "", err
	}
	again, err := ask("Again: ")
	if err != nil {
		return "", err
	}
	if again != secret {
		return "", errors.New("the two differ, so nothing was changed")
	}
	return secret, nil
}
