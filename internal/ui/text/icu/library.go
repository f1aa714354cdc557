package icu

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// These are ubrk_open, ubrk_next and ubrk_close, from ICU's stable C interface.
typedef void *(*open_func)(int kind, const char *locale, const uint16_t *text, int32_t length, int *status);
typedef int32_t (*next_func)(void *iterator);
typedef void (*close_func)(void *iterator);

typedef struct {
	open_func open;
	next_func next;
	close_func close;
} functions;

// line_breaks fills offsets, which has room for length of them, and returns how many there are.
// It is one call because the iterator points into text, and C may not keep Go's memory.
static int32_t line_breaks(functions icu, const uint16_t *text, int32_t length, int32_t *offsets) {
	const int line_iterator = 2; // UBRK_LINE
	int status = 0;
	void *iterator = icu.open(line_iterator, "", text, length, &status);
	if (status > 0) { // below 0 is only a warning
		return 0;
	}
	int32_t count = 0;
	for (int32_t at = icu.next(iterator); at > 0 && at < length; at = icu.next(iterator)) {
		offsets[count] = at;
		count++;
	}
	icu.close(iterator);
	return count;
}
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

// The versions to look for. Debian 12 has 72, and Debian 13 has 76.
const oldestVersion, newestVersion = 60, 120

// Library is a loaded ICU.
type Library struct{ functions C.functions }

func open() (*Library, error) {
	for version := newestVersion; version >= oldestVersion; version-- {
		handle := openFile(fmt.Sprintf("libicuuc.so.%d", version))
		if handle == nil {
			continue
		}
		functions := C.functions{
			open:  C.open_func(findFunction(handle, "ubrk_open", version)),
			next:  C.next_func(findFunction(handle, "ubrk_next", version)),
			close: C.close_func(findFunction(handle, "ubrk_close", version)),
		}
		if functions.open == nil || functions.next == nil || functions.close == nil {
			return nil, fmt.Errorf("ICU %d has no break iterator", version)
		}
		return &Library{functions}, nil
	}
	return nil, errors.New("ICU (libicu) is not installed")
}

func openFile(name string) unsafe.Pointer {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	return C.dlopen(cName, C.RTLD_NOW)
}

func findFunction(handle unsafe.Pointer, name string, version int) unsafe.Pointer {
	cName := C.CString(fmt.Sprintf("%s_%d", name, version))
	defer C.free(unsafe.Pointer(cName))
	return C.dlsym(handle, cName)
}

// LineBreaks returns, in order, the offsets inside a UTF-16 text at which a new line may start.
func (l *Library) LineBreaks(text []uint16) []int32 {
	if len(text) == 0 {
		return nil
	}
	offsets := make([]int32, len(text))
	count := C.line_breaks(l.functions, (*C.uint16_t)(&text[0]), C.int32_t(len(text)), (*C.int32_t)(&offsets[0]))
	return offsets[:count]
}
