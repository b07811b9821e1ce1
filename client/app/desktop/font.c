#include "client/app/draw/font.h"

#include <SDL_ttf.h>

/* Made by the build from the system's copy of Inter. */
extern const unsigned char embedded_font[];
extern const size_t embedded_font_size;

/* SDL_ttf counts its starts and stops. */
Font *font_open(int size)
{
    if (TTF_Init() != 0) {
        return NULL;
    }
    TTF_Font *font =
        TTF_OpenFontRW(SDL_RWFromConstMem(embedded_font, (int)embedded_font_size), true, size);
    if (font == NULL) {
        TTF_Quit();
        return NULL;
    }
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return (Font *)font;
}

void font_close(Font *font)
{
    if (font != NULL) {
        TTF_CloseFont((TTF_Font *)font);
        TTF_Quit();
    }
}

int font_width(Font *font, const char *text)
{
    int width = 0;
    TTF_SizeUTF8((TTF_Font *)font, text, &width, NULL);
    return width;
}

SDL_Surface *font_render(Font *font, const char *text)
{
    return TTF_RenderUTF8_Blended((TTF_Font *)font, text, (SDL_Color){255, 255, 255, 255});
}
