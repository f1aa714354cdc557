package staff

import (
	"context"

	"puzzlekiosk/internal/staff/secrets"
)

// Access is the PIN and the password.
type Access struct {
	secrets *secrets.File
	queue   queue
}

// LongestPIN is the most digits that a PIN has.
const LongestPIN = secrets.LongestPIN

// ValidatePIN says why SetPIN would refuse a PIN.
func ValidatePIN(pin string) error { return secrets.PIN.Validate(pin) }

// HasPIN reports whether a PIN has been set.
func (a *Access) HasPIN() bool { return a.secrets.IsSet(secrets.PIN) }

// CheckPIN reports whether a guess is right. It is slow on purpose.
func (a *Access) CheckPIN(guess string) bool { return a.secrets.Check(secrets.PIN, guess) }

// SetPIN replaces the PIN.
func (a *Access) SetPIN(ctx context.Context, pin string) error {
	return a.queue.run(ctx, func() error { return a.secrets.Set(secrets.PIN, pin) })
}

// ClearPIN removes the PIN.
func (a *Access) ClearPIN(ctx context.Context) error {
	return a.queue.run(ctx, func() error { return a.secrets.Clear(secrets.PIN) })
}

// HasPassword reports whether the staff page has a password.
func (a *Access) HasPassword() bool { return a.secrets.IsSet(secrets.Password) }

// CheckPassword reports whether a guess is right. It is slow on purpose.
func (a *Access) CheckPassword(guess string) bool { return a.secrets.Check(secrets.Password, guess) }

// PasswordHash changes whenever the password does.
func (a *Access) PasswordHash() string { return a.secrets.Hash(secrets.Password) }
