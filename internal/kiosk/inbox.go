package kiosk

import (
	"context"
	"sync"
)

// inbox carries other goroutines' results into the frame loop, and wakes it for them.
type inbox struct {
	queue chan func()
	done  <-chan struct{}

	mu       sync.Mutex
	wakeLoop func() // nil while no screen is open
}

func newInbox(ctx context.Context) *inbox {
	return &inbox{queue: make(chan func(), 256), done: ctx.Done()}
}

// deliver returns a function, safe on any goroutine, that has the loop call receive.
func deliver[T any](in *inbox, receive func(T)) func(T) {
	return func(value T) { in.post(func() { receive(value) }) }
}

// post has the loop run a function. It is for any goroutine but the loop's.
func (in *inbox) post(do func()) {
	select {
	case in.queue <- do:
		in.wake()
	case <-in.done:
	}
}

func (in *inbox) drain() {
	for range len(in.queue) {
		(<-in.queue)()
	}
}

func (in *inbox) setWake(wakeLoop func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.wakeLoop = wakeLoop
}

func (in *inbox) wake() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.wakeLoop != nil {
		in.wakeLoop()
	}
}
