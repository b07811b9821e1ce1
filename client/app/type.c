#include "client/app/type.h"

#include "base/memory.h"
#include "game/scalar.h"

#include <SDL_ttf.h>
#include <math.h>

/* Made by the build from the system's copy of Inter. */
extern const unsigned char embedded_font[];
extern const size_t embedded_font_size;

enum { CACHED_LINES = 96, LINE_SIZE = 256 };

typedef struct Line {
    char text[LINE_SIZE];
    int size, max_width;
    SDL_Texture *texture; /* white, and tinted when drawn */
    int width, height;
    uint64_t last_use;
} Line;

struct Type {
    Canvas *canvas;
    TTF_Font *font;
    Line lines[CACHED_LINES];
    uint64_t uses;
};

Type *type_open(Canvas *canvas, Error *error)
{
    TTF_Font *font =
        TTF_Init() == 0
            ? TTF_OpenFontRW(SDL_RWFromConstMem(embedded_font, (int)embedded_font_size), 1, 16)
            : NULL;
    if (font == NULL) {
        fail(error, "cannot load the font: %s", TTF_GetError());
        return NULL;
    }
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    Type *type = must_allocate(1, sizeof *type);
    type->canvas = canvas;
    type->font = font;
    return type;
}

void type_free(Type *type)
{
    if (type == NULL) {
        return;
    }
    for (int i = 0; i < CACHED_LINES; i++) {
        if (type->lines[i].texture != NULL) {
            SDL_DestroyTexture(type->lines[i].texture);
        }
    }
    TTF_CloseFont(type->font);
    TTF_Quit();
    free(type);
}

static int width_of(const Type *type, const char *text)
{
    int width = 0;
    TTF_SizeUTF8(type->font, text, &width, NULL);
    return width;
}

static void render(Type *type, Line *line)
{
    TTF_SetFontSize(type->font, line->size);
    int width = width_of(type, line->text);
    if (line->max_width > 0 && width > line->max_width) {
        TTF_SetFontSize(type->font, (int)max_int(line->size * line->max_width / width, 4));
    }
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(type->font, line->text, (Color){255, 255, 255, 255});
    if (surface != NULL) {
        line->texture = SDL_CreateTextureFromSurface(type->canvas->renderer, surface);
        line->width = surface->w;
        line->height = surface->h;
        SDL_FreeSurface(surface);
    }
}

static Line *find_line(Type *type, const char *text, int size, int max_width)
{
    Line *oldest = type->lines;
    for (Line *line = type->lines; line < type->lines + CACHED_LINES; line++) {
        if (line->size == size && line->max_width == max_width && strcmp(line->text, text) == 0) {
            return line;
        }
        oldest = line->last_use < oldest->last_use ? line : oldest;
    }
    if (oldest->texture != NULL) {
        SDL_DestroyTexture(oldest->texture);
    }
    *oldest = (Line){.size = size, .max_width = max_width};
    text_copy(oldest->text, sizeof oldest->text, text);
    render(type, oldest);
    return oldest;
}

static int pixel_size(Style style)
{
    return (int)clampf(style.size + 0.5f, 4, 1000);
}

float type_line(Type *type, PhysVec at, Style style, const char *text)
{
    Line *line = find_line(type, text, pixel_size(style), (int)style.max_width);
    line->last_use = ++type->uses;
    if (line->texture == NULL) {
        return 0;
    }
    SDL_Rect place = {(int)roundf(at.x) - line->width * (int)style.align / 2,
                      (int)roundf(at.y) - line->height / 2, line->width, line->height};
    canvas_flush(type->canvas);
    SDL_SetTextureColorMod(line->texture, style.color.r, style.color.g, style.color.b);
    SDL_SetTextureAlphaMod(line->texture, style.color.a);
    SDL_RenderCopy(type->canvas->renderer, line->texture, NULL, &place);
    return (float)line->width;
}

/* The length of as many whole words as fit, and at least one. */
static size_t words_that_fit(const Type *type, const char *text, Style style)
{
    TTF_SetFontSize(type->font, pixel_size(style));
    size_t fitted = strcspn(text, " ");
    while (text[fitted] != '\0') {
        size_t longer = fitted + 1 + strcspn(text + fitted + 1, " ");
        char line[LINE_SIZE];
        if (!text_format(line, sizeof line, "%.*s", (int)longer, text) ||
            (float)width_of(type, line) > style.max_width) {
            break;
        }
        fitted = longer;
    }
    return fitted;
}

float type_paragraph(Type *type, PhysVec at, Style style, const char *text)
{
    while (*text != '\0') {
        size_t length = words_that_fit(type, text, style);
        char line[LINE_SIZE];
        text_format(line, sizeof line, "%.*s", (int)length, text);
        type_line(type, at, style, line);
        at.y += style.size * 1.5f;
        text += length + (text[length] == ' ');
    }
    return at.y;
}
