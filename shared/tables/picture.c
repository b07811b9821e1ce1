#include "tables/picture.h"

#include <math.h>

static const uint32_t plain_color = 0x6880C4;
static const uint32_t unreached_color = 0xFF3030;

static void write_escaped(FILE *file, const char *text)
{
    for (; *text != '\0'; text++) {
        fprintf(file, strchr("<>&", *text) != NULL ? "&#%d;" : "%c", *text);
    }
}

static void write_line(FILE *file, const Element *e, uint32_t color, float width, float opacity)
{
    fprintf(
        file,
        "<path d='M%.1f %.1fL%.1f %.1f' stroke='#%06x' stroke-width='%.1f' opacity='%.2f'%s/>\n",
        (double)e->a.x, (double)e->a.y, (double)e->b.x, (double)e->b.y, color, (double)width,
        (double)opacity, e->kind == ELEMENT_TRACK ? " stroke-linecap='butt'" : "");
}

static void write_circle(FILE *file, PhysVec at, float radius, uint32_t color, float fill)
{
    fprintf(
        file,
        "<circle cx='%.1f' cy='%.1f' r='%.1f' stroke='#%06x' fill='#%06x' fill-opacity='%.2f'/>\n",
        (double)at.x, (double)at.y, (double)radius, color, color, (double)fill);
}

static void write_element(FILE *file, const Table *table, const Element *e)
{
    uint32_t color = e->color != 0 ? e->color & 0xFFFFFF : plain_color;
    if (e->kind == ELEMENT_LABEL) {
        fprintf(file, "<text x='%.1f' y='%.1f' font-size='%.0f' fill='#%06x'>", (double)e->a.x,
                (double)(e->a.y + 0.35f * e->radius), (double)e->radius, color);
        write_escaped(file, table->spec.labels[e->text]);
        fputs("</text>\n", file);
    } else if (e->kind == ELEMENT_BOX) {
        fprintf(file,
                "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='#%06x' "
                "transform='translate(%.1f %.1f) rotate(%.1f)'/>\n",
                (double)-e->b.x, (double)-e->b.y, 2 * (double)e->b.x, 2 * (double)e->b.y, color,
                (double)e->a.x, (double)e->a.y, (double)e->angle * 57.29578);
    } else if (element_is(e, TRAIT_ROUND)) {
        write_circle(file, e->a, e->radius, color,
                     element_is(e, TRAIT_SENSES | TRAIT_UNSEEN) ? 0 : 0.6f);
    } else if (e->kind == ELEMENT_TRACK) {
        write_line(file, e, color, 2 * table->spec.ball_radius, 0.3f);
    } else if (e->kind != ELEMENT_SLOPE) {
        write_line(file, e, color, e->kind == ELEMENT_ARROW ? 6 : fmaxf(2 * e->radius, 1),
                   element_is(e, TRAIT_SENSES | TRAIT_UNSEEN | TRAIT_ONE_WAY) ? 0.5f : 1);
    }
}

/* In short runs, so that where balls often go is brighter. */
static void write_paths(FILE *file, const Survey *survey)
{
    enum { RUN_POINTS = 30 };
    fputs("<g stroke='#fff' stroke-width='0.6' stroke-opacity='0.22'>\n", file);
    for (uint32_t first = 0; first + 1 < survey->path_count; first += RUN_POINTS) {
        fputs("<path d='", file);
        for (uint32_t i = first; i <= first + RUN_POINTS && i < survey->path_count; i++) {
            const SurveyPoint *point = &survey->path[i];
            fprintf(file, "%c%.1f %.1f", i > first && point->is_joined ? 'L' : 'M',
                    (double)point->position.x, (double)point->position.y);
        }
        fputs("'/>\n", file);
    }
    fputs("</g>\n", file);
}

void picture_write(FILE *file, const Table *table, const Survey *survey)
{
    const TableSpec *spec = &table->spec;
    double margin = 5 * (double)spec->ball_radius;
    double width = (double)spec->size.x + 2 * margin;
    double height = (double)spec->size.y + 2 * margin;
    fprintf(
        file,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='%.0f %.0f %.0f %.0f' fill='none' "
        "stroke-linecap='round' font-family='sans-serif' text-anchor='middle'>\n<title>%s</title>\n"
        "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' fill='#0d1223'/>\n",
        -margin, -margin, width, height, spec->name, -margin, -margin, width, height);
    write_paths(file, survey);
    for (uint32_t i = 0; i < spec->element_count; i++) {
        const Element *element = &spec->elements[i];
        write_element(file, table, element);
        if (survey_expects_hit(table, element) && survey->hits[i] == 0) {
            write_circle(file, element_center(element), 2.5f * spec->ball_radius, unreached_color,
                         0);
        }
    }
    for (uint32_t i = 0; i < survey->drain_count; i++) {
        write_circle(file, survey->drains[i], spec->ball_radius / 3, 0xFF8070, 1);
    }
    fputs("</svg>\n", file);
}
