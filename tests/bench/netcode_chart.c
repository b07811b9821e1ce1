#include "tests/bench/netcode_chart.h"

#include "game/mode_list.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LEFT = 44,
    TOP = 86,
    WIDTH = 170,
    GAP = 34,
    HEIGHT = 190,
    LONGEST_RTT_MS = 300,
    GRID_STEP = 10
};

static const char *const colors[NETCODE_COUNT] = {"#56c8ff", "#ffb03a", "#ff6b8a"};

typedef struct Chart {
    FILE *file;
    const Comparison *comparisons;
    size_t count;
    int top_value;
} Chart;

static double x_of(uint32_t panel, double rtt_ms)
{
    return LEFT + panel * (WIDTH + GAP) + WIDTH * rtt_ms / LONGEST_RTT_MS;
}

static double y_of(const Chart *chart, double value)
{
    return TOP + HEIGHT * (1 - value / chart->top_value);
}

static void draw_series(const Chart *chart, uint32_t panel, Netcode netcode)
{
    fprintf(chart->file,
            "<polyline fill='none' stroke-width='3' stroke-linejoin='round' stroke='%s' points='",
            colors[netcode]);
    for (const Comparison *c = chart->comparisons; c < chart->comparisons + chart->count; c++) {
        if (c->scenario.mode == mode_at(panel) && c->scenario.conditions.loss_percent > 0) {
            fprintf(chart->file, "%.1f,%.1f ", x_of(panel, c->scenario.conditions.rtt_ms),
                    y_of(chart, phantoms_per_100(&c->figures[netcode])));
        }
    }
    fputs("'/>\n", chart->file);
}

static void draw_panel(const Chart *chart, uint32_t panel)
{
    FILE *file = chart->file;
    fprintf(file, "<text x='%.0f' y='%d' fill='#ecf1fc' font-size='15'>%s</text>\n", x_of(panel, 0),
            TOP - 10, mode_at(panel)->name);
    for (int value = 0; value <= chart->top_value; value += GRID_STEP) {
        double y = y_of(chart, value);
        fprintf(file, "<path d='M%.0f %.1fh%d' stroke='#283250'/>\n", x_of(panel, 0), y, WIDTH);
        if (panel == 0) {
            fprintf(file, "<text x='%d' y='%.1f' text-anchor='end'>%d</text>\n", LEFT - 8, y + 4,
                    value);
        }
    }
    for (int ms = 0; ms <= LONGEST_RTT_MS; ms += 100) {
        fprintf(file, "<text x='%.0f' y='%d' text-anchor='middle'>%d</text>\n", x_of(panel, ms),
                TOP + HEIGHT + 20, ms);
    }
    draw_series(chart, panel, NETCODE_PLAIN);
    draw_series(chart, panel, NETCODE_DELAYED);
    draw_series(chart, panel, NETCODE_CAROM);
}

bool netcode_chart_write(const char *path, const Comparison *comparisons, size_t count,
                         Error *error)
{
    Chart chart = {fopen(path, "w"), comparisons, count, GRID_STEP};
    if (chart.file == NULL) {
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    uint32_t panels = 0;
    for (size_t i = 0; i < count; i++) {
        panels += i == 0 || comparisons[i].scenario.mode != comparisons[i - 1].scenario.mode;
        chart.top_value = (int)fmax(
            chart.top_value,
            GRID_STEP * ceil(phantoms_per_100(&comparisons[i].figures[NETCODE_PLAIN]) / GRID_STEP));
    }
    double width = x_of(panels, 0);
    fprintf(chart.file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%d' "
            "font-family='sans-serif' font-size='12' fill='#8e9aba'>\n"
            "<rect width='100%%' height='100%%' rx='8' fill='#0e1323'/>\n"
            "<text x='%d' y='28' fill='#ecf1fc' font-size='16'>Phantoms per 100 rival plays, with "
            "5%% loss and 10 ms of jitter</text>\n"
            "<text x='%d' y='48' font-size='13' fill='%s'>plain rollback</text>\n"
            "<text x='%d' y='48' font-size='13' fill='%s'>with 3 ticks of input delay</text>\n"
            "<text x='%d' y='48' font-size='13' fill='%s'>Carom</text>\n"
            "<text x='%.0f' y='%d' text-anchor='middle'>round trip, ms</text>\n",
            width, TOP + HEIGHT + 54, LEFT, LEFT, colors[NETCODE_PLAIN], LEFT + 110,
            colors[NETCODE_DELAYED], LEFT + 300, colors[NETCODE_CAROM], width / 2,
            TOP + HEIGHT + 42);
    for (uint32_t panel = 0; panel < panels; panel++) {
        draw_panel(&chart, panel);
    }
    fputs("</svg>\n", chart.file);
    return (ferror(chart.file) | fclose(chart.file)) == 0 ||
           fail(error, "cannot write %s: %s", path, strerror(errno));
}
