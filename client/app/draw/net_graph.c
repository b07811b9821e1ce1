#include "client/app/draw/net_graph.h"

#include "client/app/draw/theme.h"

#include <math.h>

/* In layout units. */
static const float padding = 10;
static const float chart_height = 26;

typedef struct MetricChart {
    const char *name;
    const char *unit;
    float min_scale;     /* the vertical axis reaches at least this value */
    float warning_level; /* bars from this value up have the warning colour */
} MetricChart;

static const MetricChart charts[NET_METRIC_COUNT] = {
    [NET_ROUND_TRIP] = {"Round trip", " ms", 200, BAD_RTT_MS},
    [NET_LOSS] = {"Loss", "%", 20, BAD_LOSS_PERCENT},
    [NET_LEAD] = {"Lead", " ticks", 20, 30},
    [NET_ROLLBACK] = {"Rollback", " ticks", 20, 30},
    [NET_REPAIRS] = {"Repairs", "", 1, 1},
};

static void draw_chart(Canvas *canvas, const NetHistory *history, NetMetric metric, Box box)
{
    float top = charts[metric].min_scale;
    for (uint32_t age = 0; age < NET_SAMPLES; age++) {
        top = fmaxf(top, net_history_at(history, metric, age));
    }
    canvas_rect(canvas, box, theme_panel);
    for (uint32_t age = 0; age < NET_SAMPLES; age++) {
        float value = net_history_at(history, metric, age);
        float height = ceilf(box.h * value / top);
        float right = roundf(box.x + box.w * (1 - (float)age / NET_SAMPLES));
        float left = roundf(box.x + box.w * (1 - (float)(age + 1) / NET_SAMPLES));
        if (height > 0) {
            canvas_rect(canvas, (Box){left, box.y + box.h - height, right - left, height},
                        value >= charts[metric].warning_level ? theme_warning
                                                              : color_faded(theme_accent, 0.45f));
        }
    }
}

/* Above the hints, and on a short layout between the cards. */
static Box panel_of(const Canvas *canvas)
{
    float side = canvas->shape == LAYOUT_TALL ? 8 : canvas->shape == LAYOUT_SHORT ? 176 : 120;
    float footer = canvas->shape == LAYOUT_TALL ? 34 : canvas->shape == LAYOUT_SHORT ? 6 : 48;
    float height = NET_GRAPH_HEIGHT - 6;
    return (Box){side, canvas->layout_size.y - footer - height, canvas->layout_size.x - 2 * side,
                 height};
}

void net_graph_draw(Canvas *canvas, TextRenderer *text_renderer, const NetHistory *history,
                    const ClientStatus *status)
{
    char text[256];
    bool is_at_fault = net_diagnose(status, text, sizeof text);
    Box panel = panel_of(canvas);
    Shape outline = shape_box(canvas_box(canvas, panel), 10 * canvas->unit);
    canvas_fill(canvas, outline, color_faded(theme_background, 0.85f));
    canvas_outline(canvas, outline, canvas->unit, color_faded(theme_line, 0.4f));
    draw_paragraph(text_renderer, canvas_point(canvas, panel.x + padding, panel.y + 63),
                   (TextStyle){13, is_at_fault ? theme_warning : theme_text_dim, ALIGN_LEFT,
                               panel.w - 2 * padding},
                   text);

    float pitch = (panel.w - padding) / NET_METRIC_COUNT;
    Box chart = {panel.x + padding, panel.y + 25, pitch - padding, chart_height};
    for (NetMetric metric = 0; metric < NET_METRIC_COUNT; metric++, chart.x += pitch) {
        double value = metric == NET_REPAIRS ? (double)status->stats.repairs
                                             : (double)net_history_mean(history, metric);
        text_format(text, sizeof text, "%.0f%s", value, charts[metric].unit);
        draw_chart(canvas, history, metric, canvas_box(canvas, chart));
        draw_text(text_renderer, canvas_point(canvas, chart.x, panel.y + 14),
                  (TextStyle){13, theme_text_dim}, charts[metric].name);
        draw_text(text_renderer, canvas_point(canvas, chart.x + 4, box_center(chart).y),
                  (TextStyle){14, theme_text}, text);
    }
}
