#include "client/app/play/input_log.h"

#include "base/files.h"
#include "base/hash.h"

bool input_log_open(InputLog *input_log, const char *path, Error *error)
{
    if (path == NULL) {
        return true;
    }
    input_log->file = fopen(path, "w");
    return input_log->file != NULL || fail_on(error, "write", path);
}

void input_log_flush(const InputLog *input_log)
{
    if (input_log->file != NULL) {
        fflush(input_log->file);
    }
}

void input_log_close(InputLog *input_log)
{
    if (input_log->file != NULL) {
        fclose(input_log->file);
    }
    input_log->file = NULL;
}

void input_log_press(const InputLog *input_log, Tick next_tick)
{
    if (input_log->file != NULL) {
        fprintf(input_log->file, "key before tick %u\n", next_tick);
    }
}

void input_log_tick(const InputLog *input_log, bool is_first_player, const Table *table,
                    uint32_t seat, const View *view)
{
    if (input_log->file == NULL) {
        return;
    }
    PhysVec paddle = view->movers[seat].position;
    fprintf(input_log->file, "%s %u paddle %.2f %.2f flippers", is_first_player ? "tick" : "second",
            view->tick, (double)paddle.x, (double)paddle.y);
    for (uint32_t i = 0; i < table->mover_count; i++) {
        const Element *element = mover_element(table, i);
        if (element->kind == ELEMENT_FLIPPER && element_serves(element, seat)) {
            fprintf(input_log->file, " %.2f", (double)view->movers[i].angle);
        }
    }
    fputc('\n', input_log->file);
}

void input_log_aim(const InputLog *input_log, const Camera *camera, float pixel_scale,
                   uint32_t seat, const View *view)
{
    if (input_log->file == NULL) {
        return;
    }
    PhysVec ball = phys_scale(camera_to_window(camera, view->balls[0].position), 1 / pixel_scale);
    PhysVec paddle =
        phys_scale(camera_to_window(camera, view->movers[seat].position), 1 / pixel_scale);
    fprintf(input_log->file, "aim %.0f %.0f %.0f %.0f\n", (double)ball.x, (double)ball.y,
            (double)paddle.x, (double)paddle.y);
}

void input_log_events(const InputLog *input_log, Tick tick, const Events *events)
{
    static const char *const kinds[] = {
        "serve", "touch",    "bounce",  "strike", "drain",   "score", "win",        "lift",
        "kick",  "progress", "mission", "finale", "jackpot", "combo", "skill-shot", "bonus"};
    _Static_assert(COUNT_OF(kinds) == EVENT_KIND_COUNT, "every kind of event has a name");
    for (uint32_t i = 0; input_log->file != NULL && i < events->count; i++) {
        fprintf(input_log->file, "event %u %s\n", tick, kinds[events->items[i].kind]);
        if (events->items[i].kind == EVENT_BALL_TOUCH) {
            fprintf(input_log->file, "touch %u\n", events->items[i].seat);
        }
    }
}

void input_log_screen(InputLog *input_log, const char *name, const Ui *ui, float pixel_scale)
{
    if (input_log->file == NULL) {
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
    if (hash != input_log->screen_hash) {
        fprintf(input_log->file, "%s\n", line);
    }
    input_log->screen_hash = hash;
}
