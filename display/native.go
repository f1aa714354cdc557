package display

/*
#cgo pkg-config: sdl2
#include <SDL_syswm.h>

static int drm_master(void *window) {
#ifdef SDL_VIDEO_DRIVER_KMSDRM
	SDL_SysWMinfo info;
	SDL_VERSION(&info.version);
	if (SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_KMSDRM) {
		return info.info.kmsdrm.drm_fd;
	}
#endif
	return -1;
}

static const char *gl_renderer(void) {
	enum { GL_RENDERER = 0x1f01 };
	if (!SDL_GL_GetCurrentContext()) {
		return NULL;
	}
	const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
	return get_string ? get_string(GL_RENDERER) : NULL;
}
*/
import "C"

import (
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
)

// drmMaster returns the descriptor through which SDL controls a window's card, or false
// if the driver is not KMSDRM. It stays SDL's, and must not be closed. go-sdl2 has no way to ask for it.
func drmMaster(window *sdl.Window) (int, bool) {
	descriptor := int(C.drm_master(unsafe.Pointer(window)))
	return descriptor, descriptor >= 0
}

// glRenderer returns GL_RENDERER, or "" if OpenGL is not in use.
func glRenderer() string { return C.GoString(C.gl_renderer()) }
