#include "client/app/play/trace.h"

#include "base/files.h"
#include "base/hash.h"

bool trace_open(Trace *trace, const char *path, Error *error)
{
    if (path == NULL) {
        return true;
    }
    trace->file = fopen(path, "w");
    return trace->file != NULL || fail_on(error, "write", path);
}

void trace_flush(const Trace *trace)
{
    if (trace->file != NULL) {
        fflush(trace->file);
    }
}

void trace_close(Trace *trace)
{
    if (trace->file != NULL) {
        fclose(trace->file);
    }
    trace->file = NULL;
}

void trace_press(const Trace *trace, Tick next_tick)
{
    if (trace->file != NULL) {
        fprintf(trace->file, "key before tick %u\n", next_tick);
    }
}

void trace_tick(const Trace *trace, bool is_first_player, const Table *table, uint32_t seat,
                const View *view)
{
    if (trace->file == NULL) {
        return;
    }
    PhysVec paddle = view->movers[seat].position;
    fprintf(trace->file, "%s %u paddle %.2f %.2f flippers", is_first_player ? "tick" : "second",
            view->tick, (double)paddle.x, (double)paddle.y);
    for (uint32_t i = 0; i < table->mover_count; i++) {
        const Element *element = mover_element(table, i);
        if (element->kind == ELEMENT_FLIPPER && element_serves(element, seat)) {
            fprintf(trace->file, " %.2f", (double)view->movers[i].angle);
        }
    }
    fputc('\n', trace->file);
}

void trace_events(const Trace *trace, Tick tick, const Events *events)
{
    static const char *const kinds[] = {"serve", "touch", "bounce", "strike",
                                        "drain", "score", "win"};
    for (uint32_t i = 0; trace->file != NULL && i < events->count; i++) {
        fprintf(trace->file, "event %u %s\n", tick, kinds[events->items[i].kind]);
    }
}

void trace_screen(Trace *trace, const char *name, const Ui *ui, float pixel_scale)
{
    if (trace->file == NULL) {
        return;
    }
    char line[MAX_WIDGETS * (WIDGET_LABEL_SIZE + 16)];
    text_format(line, sizeof line, "screen %s", name);
    for (uint32_t i = 0; i < ui->widget_count; i++) {
        PhysVec at = phys_scale(box_center(ui->widgets[i].box), 1 / pixel_scale);
        text_append(line, sizeof line, "\t%c %.0f %.0f %s", i == *ui->focus ? '*' : '-',
                    (double)at.x, (double)at.y, ui->widgets[i].label);
    }
    uint64_t hash = hash_bytes(line, strlen(line), 0);
    if (hash != trace->screen_hash) {
        fprintf(trace->file, "%s\n", line);
    }
    trace->screen_hash = hash;
}
