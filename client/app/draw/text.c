#include "client/app/draw/text.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "client/app/draw/font.h"

#include <math.h>

enum { CACHED_FONTS = 24, CACHED_LINES = 192, LINE_SIZE = 1024 };

/* FreeType drops its glyph cache when a font's size changes, so each size has its own font. */
typedef struct CachedFont {
    Font *handle;
    int size;
    uint64_t last_use;
} CachedFont;

/* How a line is to be rendered. Sizes are in pixels. */
typedef struct LineFormat {
    int size, width, wraps;
} LineFormat;

typedef struct CachedLine {
    uint64_t key;         /* a hash of the text and its LineFormat */
    size_t length;        /* the bytes of the text that this line shows */
    SDL_Texture *texture; /* white, and tinted when drawn; NULL if it shows nothing */
    int width, height;
    uint64_t last_use;
} CachedLine;

struct TextRenderer {
    Canvas *canvas;
    CachedFont fonts[CACHED_FONTS];
    CachedLine lines[CACHED_LINES];
    uint64_t uses;
};

static Font *font_of_size(TextRenderer *text_renderer, int size)
{
    CachedFont *font = text_renderer->fonts;
    for (CachedFont *each = text_renderer->fonts;
         each < text_renderer->fonts + CACHED_FONTS && font->size != size; each++) {
        font = each->size == size || each->last_use < font->last_use ? each : font;
    }
    if (font->size != size) {
        font_close(font->handle);
        font->size = size;
        font->handle = font_open(size);
    }
    font->last_use = ++text_renderer->uses;
    return font->handle;
}

TextRenderer *text_renderer_open(Canvas *canvas, Error *error)
{
    TextRenderer *text_renderer = must_allocate(1, sizeof *text_renderer);
    text_renderer->canvas = canvas;
    if (font_of_size(text_renderer, 16) == NULL) {
        fail(error, "cannot load the font: %s", SDL_GetError());
        text_renderer_free(text_renderer);
        return NULL;
    }
    return text_renderer;
}

static void clear_line(CachedLine *line)
{
    if (line->texture != NULL) {
        SDL_DestroyTexture(line->texture);
    }
    *line = (CachedLine){0};
}

void text_renderer_clear_cache(TextRenderer *text_renderer)
{
    for (int i = 0; i < CACHED_LINES; i++) {
        clear_line(&text_renderer->lines[i]);
    }
}

void text_renderer_free(TextRenderer *text_renderer)
{
    if (text_renderer == NULL) {
        return;
    }
    text_renderer_clear_cache(text_renderer);
    for (int i = 0; i < CACHED_FONTS; i++) {
        font_close(text_renderer->fonts[i].handle);
    }
    free(text_renderer);
}

/* The length in bytes of as many characters as fit in `width`, and at least one character. */
static size_t length_that_fits(Font *font, const char *text, int width)
{
    size_t ends[LINE_SIZE] = {text_next_character(text, 0)};
    size_t too_many = 1;
    for (; text[ends[too_many - 1]] != '\0'; too_many++) {
        ends[too_many] = text_next_character(text, ends[too_many - 1]);
    }
    size_t fitting = 0;
    while (too_many - fitting > 1) {
        size_t middle = (fitting + too_many) / 2;
        char start[LINE_SIZE];
        text_format(start, sizeof start, "%.*s", (int)ends[middle], text);
        *(font_width(font, start) <= width ? &fitting : &too_many) = middle;
    }
    return ends[fitting];
}

static void break_line(Font *font, char *text, int width)
{
    size_t length = length_that_fits(font, text, width);
    size_t space = length;
    while (text[length] != '\0' && space > 0 && text[space] != ' ') {
        space--;
    }
    text[space > 0 ? space : length] = '\0';
}

static Font *shrink_line(TextRenderer *text_renderer, char text[LINE_SIZE], LineFormat format,
                         int full_width)
{
    int size = (int)max_int(format.size * format.width / full_width, format.size * 3 / 4);
    Font *font = must_have(font_of_size(text_renderer, size));
    if (font_width(font, text) > format.width + 1) {
        text[length_that_fits(font, text, (int)max_int(format.width - size, 1))] = '\0';
        text_append(text, LINE_SIZE, "…");
    }
    return font;
}

static void render(TextRenderer *text_renderer, CachedLine *line, const char *whole,
                   LineFormat format)
{
    char text[LINE_SIZE];
    text_copy(text, sizeof text, whole);
    Font *font = must_have(font_of_size(text_renderer, format.size));
    int width = font_width(font, text);
    if (format.width > 0 && width > format.width && format.wraps) {
        break_line(font, text, format.width);
    } else if (format.width > 0 && width > format.width) {
        font = shrink_line(text_renderer, text, format, width);
    }
    line->length = strlen(text);
    SDL_Surface *surface = font_render(font, text);
    if (surface != NULL) {
        line->texture = SDL_CreateTextureFromSurface(text_renderer->canvas->renderer, surface);
        line->width = surface->w;
        line->height = surface->h;
        SDL_FreeSurface(surface);
    }
}

static const CachedLine *find_line(TextRenderer *text_renderer, const char *text, TextStyle style,
                                   bool wraps)
{
    float unit = text_renderer->canvas->unit;
    LineFormat format = {(int)clampf(style.size * unit + 0.5f, 4, 1000), (int)(style.width * unit),
                         wraps};
    uint64_t key = hash_bytes(text, strlen(text), hash_bytes(&format, sizeof format, 0));
    CachedLine *line = text_renderer->lines;
    for (CachedLine *each = text_renderer->lines;
         each < text_renderer->lines + CACHED_LINES && line->key != key; each++) {
        line = each->key == key || each->last_use < line->last_use ? each : line;
    }
    if (line->key != key) {
        clear_line(line);
        line->key = key;
        render(text_renderer, line, text, format);
    }
    line->last_use = ++text_renderer->uses;
    return line;
}

static void draw(TextRenderer *text_renderer, const CachedLine *line, PhysVec at, TextStyle style)
{
    if (line->texture == NULL) {
        return;
    }
    int width = (int)((float)line->width * (1 + style.extra_scale));
    int height = (int)((float)line->height * (1 + style.extra_scale));
    SDL_Rect place = {(int)roundf(at.x) - width * (int)style.align / 2,
                      (int)roundf(at.y) - height / 2, width, height};
    canvas_flush(text_renderer->canvas);
    SDL_SetTextureColorMod(line->texture, style.color.r, style.color.g, style.color.b);
    SDL_SetTextureAlphaMod(line->texture, style.color.a);
    SDL_RenderCopy(text_renderer->canvas->renderer, line->texture, NULL, &place);
}

float draw_text(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text)
{
    const CachedLine *line = find_line(text_renderer, text, style, false);
    draw(text_renderer, line, at, style);
    return (float)line->width / text_renderer->canvas->unit;
}

float measure_text_width(TextRenderer *text_renderer, TextStyle style, const char *text)
{
    return (float)find_line(text_renderer, text, style, false)->width / text_renderer->canvas->unit;
}

/* Returns the paragraph's height. Also draws the paragraph, unless `at` is NULL. */
static float lay_out_paragraph(TextRenderer *text_renderer, const PhysVec *at, TextStyle style,
                               const char *text)
{
    float height = 0;
    while (*text != '\0') {
        const CachedLine *line = find_line(text_renderer, text, style, true);
        if (at != NULL) {
            draw(text_renderer, line, phys_vec(at->x, at->y + height * text_renderer->canvas->unit),
                 style);
        }
        height += style.size * LINE_SPACING;
        text += line->length + strspn(text + line->length, " ");
    }
    return height;
}

float draw_paragraph(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text)
{
    return lay_out_paragraph(text_renderer, &at, style, text);
}

float measure_paragraph_height(TextRenderer *text_renderer, TextStyle style, const char *text)
{
    return lay_out_paragraph(text_renderer, NULL, style, text);
}
