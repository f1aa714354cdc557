// Shows an empty window, of the width and height given, as the kiosk's software renderer would,
// and prints what memory that took.
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
	SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	SDL_Init(SDL_INIT_VIDEO);
	SDL_Window *window = SDL_CreateWindow("", 0, 0, atoi(argv[1]), atoi(argv[2]), 0);
	if (!window || SDL_FillRect(SDL_GetWindowSurface(window), NULL, 0) || SDL_UpdateWindowSurface(window)) {
		fprintf(stderr, "%s\n", SDL_GetError());
		return 1;
	}
	FILE *memory = fopen("/proc/self/smaps_rollup", "r");
	for (int c; (c = getc(memory)) != EOF;) {
		putchar(c);
	}
	return 0;
}
