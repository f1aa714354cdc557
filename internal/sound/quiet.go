package sound

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void (*handler)(const char *, int, const char *, int, const char *, ...);

static void ignore(const char *file, int line, const char *function, int code, const char *format, ...) {}

// The library is never closed, as it would forget the handler each time that SDL let go of it.
static void quieten(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set_handler)(handler) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : 0;
	if (set_handler) {
		set_handler(ignore);
	}
}
*/
import "C"

import "sync"

// quietenALSA stops it writing to the log. It has a line for every underrun, and on a busy
// machine those would use up the journal's allowance. SDL still says why a device fails.
var quietenALSA = sync.OnceFunc(func() { C.quieten() })
