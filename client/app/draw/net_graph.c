#include "client/app/draw/net_graph.h"

#include "client/app/draw/theme.h"

#include <math.h>

/* In page units. */
static const float panel_width = 280;
static const float padding = 14;
static const float row_height = 52;
static const float chart_height = 24;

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
    [NET_ROLLBACK] = {"Rollback depth", " ticks", 20, 30},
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
                                                              : color_faded(theme_accent, 0.75f));
        }
    }
}

void net_graph_draw(Canvas *canvas, TextRenderer *text_renderer, const NetHistory *history,
                    const ClientStatus *status)
{
    char text[256];
    bool is_at_fault = net_diagnose(status, text, sizeof text);
    float unit = canvas->unit;
    float inner = panel_width - 2 * padding;
    TextStyle diagnosis_style = {14, is_at_fault ? theme_warning : theme_text_dim, ALIGN_LEFT,
                                 inner};
    float height = 2 * padding + NET_METRIC_COUNT * row_height +
                   measure_paragraph_height(text_renderer, diagnosis_style, text);
    Box panel = {canvas->size.x - (panel_width + 12) * unit,
                 (canvas->shape == PAGE_SHORT ? TOP_BAR_HEIGHT : 104) * unit, panel_width * unit,
                 height * unit};
    canvas_fill(canvas, shape_box(panel, 10 * unit), color_faded(theme_background, 0.85f));
    canvas_outline(canvas, shape_box(panel, 10 * unit), unit, color_faded(theme_line, 0.4f));

    PhysVec at = {roundf(panel.x + padding * unit), panel.y + (padding + 8) * unit};
    draw_paragraph(text_renderer, phys_vec(at.x, at.y + NET_METRIC_COUNT * row_height * unit),
                   diagnosis_style, text);
    for (NetMetric metric = 0; metric < NET_METRIC_COUNT; metric++) {
        double value = metric == NET_REPAIRS ? (double)status->stats.repairs
                                             : (double)net_history_mean(history, metric);
        text_format(text, sizeof text, "%.0f%s", value, charts[metric].unit);
        draw_text(text_renderer, at, (TextStyle){14, theme_text_dim}, charts[metric].name);
        draw_text(text_renderer, phys_vec(at.x + inner * unit, at.y),
                  (TextStyle){14, theme_text, ALIGN_RIGHT}, text);
        draw_chart(
            canvas, history, metric,
            (Box){at.x, roundf(at.y + 12 * unit), inner * unit, roundf(chart_height * unit)});
        at.y += row_height * unit;
    }
}
