// Package libvips binds the library of that name. Its messages and settings are the
// whole process's, so it is for one goroutine at a time.
package libvips

/*
#cgo LDFLAGS: -l:libvips.so.42 -l:libgobject-2.0.so.0 -l:libglib-2.0.so.0
#include <pthread.h>
#include <stdlib.h>
#include "vips.h"

// Go cannot call a function that has a variable number of arguments.
static void set_image(void *object, const char *name, VipsImage *image) { g_object_set(object, name, image, NULL); }
static void get_image(void *object, const char *name, VipsImage **image) { g_object_get(object, name, image, NULL); }
static int to_buffer(VipsImage *image, const char *form, void **data, size_t *size) { return vips_image_write_to_buffer(image, form, data, size, NULL); }
static int to_target(VipsImage *image, const char *form, void *target) { return vips_image_write_to_target(image, form, target, NULL); }

static char warnings[1 << 16];
static pthread_mutex_t warnings_lock = PTHREAD_MUTEX_INITIALIZER;

static void note_warning(const char *domain, int level, const char *message, void *data) {
	pthread_mutex_lock(&warnings_lock);
	g_strlcat(warnings, message, sizeof warnings);
	g_strlcat(warnings, "\n", sizeof warnings);
	pthread_mutex_unlock(&warnings_lock);
}

static void keep_warnings(void) {
	const int warning_level = 1 << 4;
	g_log_set_handler("VIPS", warning_level, note_warning, NULL);
}

static const char *get_warnings(void) { return warnings; }
static void clear_warnings(void) { warnings[0] = 0; }

static void set_option(char *option) {
	void *context = g_option_context_new(NULL), *group = g_option_group_new(NULL, NULL, NULL, NULL, NULL);
	char *words[] = {"", option, NULL}, **argv = words;
	int argc = 2;
	vips_add_option_entries(group);
	g_option_context_set_main_group(context, group);
	g_option_context_parse(context, &argc, &argv, NULL);
	g_option_context_free(context);
}
*/
import "C"

import (
	"errors"
	"image"
	"os"
	"runtime"
	"strings"
	"unsafe"
)

// Start must come first. It leaves the loaders that libvips does not vouch for blocked.
func Start() error {
	var text texts
	defer text.free()
	if C.vips_init(text.of("decoderd")) != 0 {
		return lastError()
	}
	if !canUseVectors() {
		C.vips_vector_set_enabled(0)
	}
	C.keep_warnings()
	C.vips_concurrency_set(1)
	C.vips_cache_set_max(0) // it would take one file for another that had the same descriptor
	C.vips_block_untrusted_set(1)
	return nil
}

// canUseVectors is false where libvips may generate their code with ORC, whose code for ARM crashes at some scales.
func canUseVectors() bool {
	const minor, firstWithoutORC = 1, 15
	return runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" && C.vips_version(minor) >= firstWithoutORC
}

// Unblocked lets some work use every loader.
func Unblocked(work func()) {
	C.vips_block_untrusted_set(0)
	defer C.vips_block_untrusted_set(1)
	work()
}

// SetOption takes one of those of libvips's command line, such as --vips-tile-height=8.
func SetOption(option string) {
	var text texts
	defer text.free()
	C.set_option(text.of(option))
}

// TakeWarnings returns what has been said since the last call, other than in errors.
func TakeWarnings() string {
	defer C.clear_warnings()
	return C.GoString(C.get_warnings()) + lastError().Error()
}

func lastError() error {
	defer C.vips_error_clear()
	return errors.New(C.GoString(C.vips_error_buffer()))
}

// Image is a recipe for pixels, which are made only when it is saved or copied. It must be closed.
type Image struct{ c *C.VipsImage }

// Close lets go of it. Those that were made from it stay whole.
func (m Image) Close() { C.g_object_unref(unsafe.Pointer(m.c)) }

// Load runs an operation that has no image for its input. Each argument is name=value.
func Load(operation string, arguments ...string) (Image, error) {
	return Image{}.Apply(operation, arguments...)
}

// Apply runs an operation on m. Each argument is name=value.
func (m Image) Apply(operation string, arguments ...string) (Image, error) {
	var text texts
	defer text.free()
	op := unsafe.Pointer(C.vips_operation_new(text.of(operation)))
	if op == nil {
		return Image{}, lastError()
	}
	defer C.g_object_unref(op)
	defer C.vips_object_unref_outputs(op)
	switch {
	case operation == "crop":
		C.set_image(op, text.of("input"), m.c)
	case m.c != nil:
		C.set_image(op, text.of("in"), m.c)
	}
	for _, argument := range arguments {
		name, value, _ := strings.Cut(argument, "=")
		if C.vips_object_set_argument_from_string(op, text.of(name), text.of(value)) != 0 {
			return Image{}, lastError()
		}
	}
	if C.vips_object_build(op) != 0 {
		return Image{}, lastError()
	}
	var out *C.VipsImage
	C.get_image(op, text.of("out"), &out)
	return Image{out}, nil
}

// FromRGBA copies pixels that have four bands, with no padding between their rows.
func FromRGBA(pix []byte, size image.Point) (Image, error) {
	const bands, unsignedChar = 4, 0
	return made(C.vips_image_new_from_memory_copy(unsafe.Pointer(&pix[0]), C.size_t(len(pix)), C.int(size.X), C.int(size.Y), bands, unsignedChar))
}

// InMemory makes the pixels, and returns an Image that has them.
func (m Image) InMemory() (Image, error) { return made(C.vips_image_copy_memory(m.c)) }

func made(c *C.VipsImage) (Image, error) {
	if c == nil {
		return Image{}, lastError()
	}
	return Image{c}, nil
}

// HasAlpha reports whether one of its bands is opacity.
func (m Image) HasAlpha() bool { return C.vips_image_hasalpha(m.c) != 0 }

// SampleBytes is the size of one band of one pixel.
func (m Image) SampleBytes() int64 { return int64(C.vips_format_sizeof(C.vips_image_get_format(m.c))) }

// Interpretation names its colour space, such as "srgb".
func (m Image) Interpretation() string {
	return C.GoString(C.vips_enum_nick(C.vips_interpretation_get_type(), C.vips_image_get_interpretation(m.c)))
}

// Field returns a number or a string of its header as text, or "" if there is none.
func (m Image) Field(name string) string {
	var text texts
	defer text.free()
	var value *C.char
	if C.vips_image_get_typeof(m.c, text.of(name)) == 0 || C.vips_image_get_as_string(m.c, text.of(name), &value) != 0 {
		return ""
	}
	defer C.g_free(unsafe.Pointer(value))
	return C.GoString(value)
}

// Blob is Field for one that holds bytes.
func (m Image) Blob(name string) []byte {
	var text texts
	defer text.free()
	var data unsafe.Pointer
	var size C.size_t
	if C.vips_image_get_typeof(m.c, text.of(name)) == 0 || C.vips_image_get_blob(m.c, text.of(name), &data, &size) != 0 {
		return nil
	}
	return C.GoBytes(data, C.int(size))
}

// Encode returns a file of some form, such as ".jpg[Q=90]".
func (m Image) Encode(form string) ([]byte, error) {
	var text texts
	defer text.free()
	var data unsafe.Pointer
	var size C.size_t
	if C.to_buffer(m.c, text.of(form), &data, &size) != 0 {
		return nil, lastError()
	}
	defer C.g_free(data)
	return C.GoBytes(data, C.int(size)), nil
}

// Save is Encode, into a file.
func (m Image) Save(file *os.File, form string) error {
	var text texts
	defer text.free()
	target := C.vips_target_new_to_descriptor(C.int(file.Fd()))
	if target == nil {
		return lastError()
	}
	defer C.g_object_unref(target)
	if C.to_target(m.c, text.of(form), target) != 0 {
		return lastError()
	}
	return nil
}

// texts are C's copies of strings, to be freed together.
type texts []*C.char

func (t *texts) of(s string) *C.char {
	copied := C.CString(s)
	*t = append(*t, copied)
	return copied
}

func (t *texts) free() {
	for _, copied := range *t {
		C.free(unsafe.Pointer(copied))
	}
}
