package sdlinput

// go-sdl2 cannot wait without taking the event, and its PushEvent reads past
// the end of small events, so these two calls are made directly.

/*
#cgo pkg-config: sdl2
#include <SDL_events.h>

static void push_empty_event(void) {
	SDL_Event event = {.type = SDL_USEREVENT};
	SDL_PushEvent(&event);
}
*/
import "C"

import "time"

func waitForEvent(limit time.Duration) {
	C.SDL_WaitEventTimeout(nil, C.int((limit+time.Millisecond-1)/time.Millisecond))
}

func pushEmptyEvent() { C.push_empty_event() }
