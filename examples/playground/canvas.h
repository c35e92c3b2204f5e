/* Wend's debug drawing on an SDL renderer. */
#ifndef WEND_PLAYGROUND_CANVAS_H
#define WEND_PLAYGROUND_CANVAS_H

#include "wend/draw.h"

#include <SDL.h>

typedef struct canvas {
    SDL_Renderer *renderer;
    SDL_FPoint origin; /* the pixel of the world's (0, 0) */
    float scale;       /* pixels to a world unit */
} canvas;

wend_draw canvas_draw(canvas *sheet);

SDL_FPoint to_pixels(const canvas *sheet, wend_vec2 position);
wend_vec2 to_world(const canvas *sheet, SDL_Point pixel);

/* `colour` is 0xRRGGBBAA. */
void use_colour(SDL_Renderer *renderer, uint32_t colour);

#endif
