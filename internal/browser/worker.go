//go:build js

package main

import (
	"errors"
	"syscall/js"
	"time"
)

// worker has the functions of web/worker.js.
var worker = js.Global().Get("kiosk")

// post sends a message to the page.
func post(kind string, fields map[string]any) {
	fields["type"] = kind
	js.Global().Call("postMessage", fields)
}

// await waits for a promise. It is for any goroutine but the one that reads the inbox.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Call("toString").String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

func fetch(file string) ([]byte, error) {
	array, err := await(worker.Call("read", file))
	if err != nil {
		return nil, err
	}
	return bytesOf(array), nil
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// now is the time since the worker started.
func now() time.Duration { return milliseconds(js.Global().Get("performance").Call("now")) }

func milliseconds(n js.Value) time.Duration {
	return time.Duration(n.Float() * float64(time.Millisecond))
}
