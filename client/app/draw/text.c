#include "client/app/draw/text.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"

#include <SDL_ttf.h>
#include <math.h>

/* Made by the build from the system's copy of Inter. */
extern const unsigned char embedded_font[];
extern const size_t embedded_font_size;

enum { CACHED_FONTS = 24, CACHED_LINES = 192, LINE_SIZE = 1024 };

/* FreeType forgets its glyphs when a font's size changes, so each size has its own. */
typedef struct Font {
    TTF_Font *handle;
    int size;
    uint64_t last_use;
} Font;

/* In pixels. */
typedef struct Measure {
    int size, width, wraps;
} Measure;

typedef struct Line {
    uint64_t key;         /* of the text and its measure */
    size_t length;        /* of the part of the text that it shows */
    SDL_Texture *texture; /* white, and tinted when drawn; NULL if it shows nothing */
    int width, height;
    uint64_t last_use;
} Line;

struct Type {
    Canvas *canvas;
    Font fonts[CACHED_FONTS];
    Line lines[CACHED_LINES];
    uint64_t uses;
};

static TTF_Font *font_of_size(Type *type, int size)
{
    Font *font = type->fonts;
    for (Font *each = type->fonts; each < type->fonts + CACHED_FONTS && font->size != size;
         each++) {
        font = each->size == size || each->last_use < font->last_use ? each : font;
    }
    if (font->size != size) {
        TTF_CloseFont(font->handle);
        font->size = size;
        font->handle =
            TTF_OpenFontRW(SDL_RWFromConstMem(embedded_font, (int)embedded_font_size), 1, size);
        if (font->handle != NULL) {
            TTF_SetFontHinting(font->handle, TTF_HINTING_LIGHT_SUBPIXEL);
        }
    }
    font->last_use = ++type->uses;
    return font->handle;
}

Type *type_open(Canvas *canvas, Error *error)
{
    Type *type = must_allocate(1, sizeof *type);
    type->canvas = canvas;
    if (TTF_Init() != 0 || font_of_size(type, 16) == NULL) {
        fail(error, "cannot load the font: %s", TTF_GetError());
        type_free(type);
        return NULL;
    }
    return type;
}

static void forget_line(Line *line)
{
    if (line->texture != NULL) {
        SDL_DestroyTexture(line->texture);
    }
    *line = (Line){0};
}

void type_forget(Type *type)
{
    for (int i = 0; i < CACHED_LINES; i++) {
        forget_line(&type->lines[i]);
    }
}

void type_free(Type *type)
{
    if (type == NULL) {
        return;
    }
    type_forget(type);
    for (int i = 0; i < CACHED_FONTS; i++) {
        TTF_CloseFont(type->fonts[i].handle);
    }
    TTF_Quit();
    free(type);
}

static int width_of(TTF_Font *font, const char *text)
{
    int width = 0;
    TTF_SizeUTF8(font, text, &width, NULL);
    return width;
}

/* The bytes of as many characters as fit, and at least one. */
static size_t length_that_fits(TTF_Font *font, const char *text, int width)
{
    int characters = 0;
    TTF_MeasureUTF8(font, text, width, NULL, &characters);
    size_t length = 0;
    do {
        length = text_next_character(text, length);
    } while (--characters > 0);
    return length;
}

static void break_line(TTF_Font *font, char *text, int width)
{
    size_t length = length_that_fits(font, text, width);
    size_t space = length;
    while (text[length] != '\0' && space > 0 && text[space] != ' ') {
        space--;
    }
    text[space > 0 ? space : length] = '\0';
}

static TTF_Font *squeeze_line(Type *type, char text[LINE_SIZE], Measure measure, int full_width)
{
    int size = (int)max_int(measure.size * measure.width / full_width, measure.size * 3 / 4);
    TTF_Font *font = must_have(font_of_size(type, size));
    if (width_of(font, text) > measure.width + 1) {
        text[length_that_fits(font, text, (int)max_int(measure.width - size, 1))] = '\0';
        text_append(text, LINE_SIZE, "…");
    }
    return font;
}

static void render(Type *type, Line *line, const char *whole, Measure measure)
{
    char text[LINE_SIZE];
    text_copy(text, sizeof text, whole);
    TTF_Font *font = must_have(font_of_size(type, measure.size));
    int width = width_of(font, text);
    if (measure.width > 0 && width > measure.width && measure.wraps) {
        break_line(font, text, measure.width);
    } else if (measure.width > 0 && width > measure.width) {
        font = squeeze_line(type, text, measure, width);
    }
    line->length = strlen(text);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, text, (Color){255, 255, 255, 255});
    if (surface != NULL) {
        line->texture = SDL_CreateTextureFromSurface(type->canvas->renderer, surface);
        line->width = surface->w;
        line->height = surface->h;
        SDL_FreeSurface(surface);
    }
}

static const Line *find_line(Type *type, const char *text, Style style, bool wraps)
{
    float unit = type->canvas->unit;
    Measure measure = {(int)clampf(style.size * unit + 0.5f, 4, 1000), (int)(style.width * unit),
                       wraps};
    uint64_t key = hash_bytes(text, strlen(text), hash_bytes(&measure, sizeof measure, 0));
    Line *line = type->lines;
    for (Line *each = type->lines; each < type->lines + CACHED_LINES && line->key != key; each++) {
        line = each->key == key || each->last_use < line->last_use ? each : line;
    }
    if (line->key != key) {
        forget_line(line);
        line->key = key;
        render(type, line, text, measure);
    }
    line->last_use = ++type->uses;
    return line;
}

static void draw(Type *type, const Line *line, PhysVec at, Style style)
{
    if (line->texture == NULL) {
        return;
    }
    int width = (int)((float)line->width * (1 + style.swell));
    int height = (int)((float)line->height * (1 + style.swell));
    SDL_Rect place = {(int)roundf(at.x) - width * (int)style.align / 2,
                      (int)roundf(at.y) - height / 2, width, height};
    canvas_flush(type->canvas);
    SDL_SetTextureColorMod(line->texture, style.color.r, style.color.g, style.color.b);
    SDL_SetTextureAlphaMod(line->texture, style.color.a);
    SDL_RenderCopy(type->canvas->renderer, line->texture, NULL, &place);
}

float type_line(Type *type, PhysVec at, Style style, const char *text)
{
    const Line *line = find_line(type, text, style, false);
    draw(type, line, at, style);
    return (float)line->width / type->canvas->unit;
}

float type_width(Type *type, Style style, const char *text)
{
    return (float)find_line(type, text, style, false)->width / type->canvas->unit;
}

/* With no place, it only measures. */
static float set_paragraph(Type *type, const PhysVec *at, Style style, const char *text)
{
    float height = 0;
    while (*text != '\0') {
        const Line *line = find_line(type, text, style, true);
        if (at != NULL) {
            draw(type, line, phys_vec(at->x, at->y + height * type->canvas->unit), style);
        }
        height += style.size * LINE_SPACING;
        text += line->length + strspn(text + line->length, " ");
    }
    return height;
}

float type_paragraph(Type *type, PhysVec at, Style style, const char *text)
{
    return set_paragraph(type, &at, style, text);
}

float type_height(Type *type, Style style, const char *text)
{
    return set_paragraph(type, NULL, style, text);
}
