//go:build js

// Browser is the front end that plays an exhibit on a canvas. It runs in a worker, so no slow work can freeze the page.
// web/worker.js starts it, and web/screen.js is the page's side.
package main

import (
	"encoding/json"
	"syscall/js"

	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/ui"
)

// inbox carries what the page has sent, and other goroutines' results, to the one that has the screens.
var inbox = make(chan func(), 256)

func main() {
	var l loop
	worker.Set("receive", js.FuncOf(func(_ js.Value, args []js.Value) any {
		inbox <- func() { l.receive(args[0]) }
		return nil
	}))
	for do := range inbox {
		do()
	}
}

// receive takes a message from web/screen.js, or from the worker's own timer.
func (l *loop) receive(message js.Value) {
	switch kind := message.Get("type").String(); kind {
	case "frame":
		l.frame()
		return
	case "still":
		go drawStill(parse[manifest.Manifest](message.Get("exhibit")), message)
		return
	case "play":
		l.play(parse[manifest.Manifest](message.Get("exhibit")))
	case "repaint":
		l.painter = newPainter(worker.Get("canvas"))
	case "panel":
		l.setPanel(parse[ui.Panel](message.Get("panel")))
	case "address":
		l.address = message.Get("name").String()
	case "speech":
		l.startSpeech()
	case "said":
		l.said(message.Get("serial").Int(), message.Get("spoken").Bool())
	case "key":
		l.feed(keyEvent(message))
	default:
		l.feed(pointerEvent(message))
	}
	l.wake()
}

// parse reads a JavaScript value as JSON.
func parse[T any](value js.Value) (parsed T) {
	if err := json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", value).String()), &parsed); err != nil {
		panic(err) // the page and the program come from one build
	}
	return parsed
}
