package staff

import (
	"context"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
)

// LongestPIN is the most digits that a PIN has.
const LongestPIN = secrets.LongestPIN

// ValidatePIN says why SetPIN would refuse a PIN.
func ValidatePIN(pin string) error { return secrets.PIN.Validate(pin) }

// HasPIN reports whether a PIN has been set.
func (s *Service) HasPIN() bool { return s.secrets.IsSet(secrets.PIN) }

// CheckPIN reports whether a guess is right. It is slow on purpose.
func (s *Service) CheckPIN(guess string) bool { return s.secrets.Check(secrets.PIN, guess) }

// SetPIN replaces the PIN.
func (s *Service) SetPIN(ctx context.Context, pin string) error {
	return s.inOrder(ctx, settings.Machine, func() error { return s.secrets.Set(secrets.PIN, pin) })
}

// ClearPIN removes the PIN.
func (s *Service) ClearPIN(ctx context.Context) error {
	return s.inOrder(ctx, settings.Machine, func() error { return s.secrets.Clear(secrets.PIN) })
}

// HasPassword reports whether the staff page has a password.
func (s *Service) HasPassword() bool { return s.secrets.IsSet(secrets.Password) }

// CheckPassword reports whether a guess is right. It is slow on purpose.
func (s *Service) CheckPassword(guess string) bool { return s.secrets.Check(secrets.Password, guess) }

// PasswordHash changes whenever the password does.
func (s *Service) PasswordHash() string { return s.secrets.Hash(secrets.Password) }
