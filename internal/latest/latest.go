// Package latest hands values to a goroutine that needs only the newest.
package latest

// Value holds at most one value that has not been received.
type Value[T any] struct{ ch chan T }

// New returns an empty Value.
func New[T any]() *Value[T] { return &Value[T]{make(chan T, 1)} }

// Set replaces any value that has not been received. It never waits, and is for one goroutine.
func (v *Value[T]) Set(value T) {
	select {
	case <-v.ch:
	default:
	}
	v.ch <- value
}

// Changes is where values are received.
func (v *Value[T]) Changes() <-chan T { return v.ch }

// Pending reports whether a value is waiting.
func (v *Value[T]) Pending() bool { return len(v.ch) > 0 }
