package main

import (
	"context"
	"sync"
)

// inbox carries other goroutines' results into the frame loop, and wakes it for them.
type inbox struct {
	mail chan func()
	done <-chan struct{}

	mu   sync.Mutex
	bell func() // nil while no screen is open
}

func newInbox(ctx context.Context) *inbox {
	return &inbox{mail: make(chan func(), 256), done: ctx.Done()}
}

// deliver returns a function, safe on any goroutine, that has the loop call receive.
func deliver[T any](in *inbox, receive func(T)) func(T) {
	return func(value T) { in.post(func() { receive(value) }) }
}

// post has the loop run a function. It is for any goroutine but the loop's.
func (in *inbox) post(do func()) {
	select {
	case in.mail <- do:
		in.wake()
	case <-in.done:
	}
}

func (in *inbox) drain() {
	for range len(in.mail) {
		(<-in.mail)()
	}
}

func (in *inbox) setBell(bell func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.bell = bell
}

func (in *inbox) wake() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.bell != nil {
		in.bell()
	}
}
