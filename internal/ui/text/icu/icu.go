// Package icu asks the system's ICU library where lines may break.
//
// The library is opened at run time, for two reasons: its file and its functions
// are named after its version, which differs between Debian releases, and most
// exhibits never need it.
package icu

import "sync"

// Open loads the library the first time that it is called. Any goroutine may call it, and use the result.
func Open() (*Library, error) { return openOnce() }

var openOnce = sync.OnceValues(open)
