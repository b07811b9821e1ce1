#include "client/app/draw/mission_panel.h"

#include "client/app/draw/theme.h"

typedef struct Guidance {
    char title[TITLE_SIZE + 24]; /* the mission, or what comes before it */
    char hint[HINT_SIZE + 24];
    char note[HINT_SIZE + 24]; /* may be empty */
    uint32_t count, times;     /* of the step's hits */
} Guidance;

/* A table with no missions has the rules of its parts. */
static const char *hint_for_parts(const Scene *scene)
{
    bool has_lock = false;
    bool has_targets = false;
    for (uint32_t i = 0; i < scene->table->lamp_count; i++) {
        ElementKind kind = scene->table->spec.elements[scene->table->lamps[i]].kind;
        if (kind == ELEMENT_LOCK && scene->view->lamps[i].is_lit) {
            return "Shoot the lit lock for multiball";
        }
        has_lock |= kind == ELEMENT_LOCK;
        has_targets |= kind == ELEMENT_TARGET;
    }
    return has_lock && has_targets ? "Drop all the targets to light the lock"
                                   : "Light the lanes to multiply your points";
}

/* A server's table is not trusted to have clean text. */
static void set_text(char *out, size_t size, const char *text)
{
    text_clean(out, size, text, size);
}

static Guidance guidance_for(const Hud *hud)
{
    const Scene *scene = hud->scene;
    const Rules *rules = &scene->table->spec.rules;
    const MissionView *view = scene_missions(scene);
    const Mission *mission = &rules->missions[view->mission];
    Guidance guidance = {0};
    if (view->mission >= rules->mission_count || view->step >= mission->step_count) {
        text_copy(guidance.hint, sizeof guidance.hint, hint_for_parts(scene));
        return guidance;
    }
    const Step *step = &mission->steps[view->step];
    bool is_launching = hud->scoreboard->seats[scene_shooter(scene)].notice == NOTICE_LAUNCH;
    bool shows_skill_shot = is_launching && view->skill_shot != 0;
    set_text(guidance.title, sizeof guidance.title, mission->name);
    set_text(guidance.hint, sizeof guidance.hint,
             shows_skill_shot ? rules->skill_shot.hint : step->hint);
    guidance.count = view->count;
    guidance.times = shows_skill_shot ? 0 : step->times;
    if (view->seconds_left > 0) {
        text_append(guidance.title, sizeof guidance.title, " · %u s", view->seconds_left);
    }
    if (view->jackpot > 0) {
        set_text(guidance.note, sizeof guidance.note, rules->jackpot.hint);
        text_append(guidance.note, sizeof guidance.note, ": %u", view->jackpot);
    } else if (is_launching && view->step == 0 && view->count == 0 && !scene_is_in_finale(scene) &&
               rules->mission_count - rules->has_finale > 1) {
        text_copy(guidance.note, sizeof guidance.note, "The flippers choose the mission");
    }
    return guidance;
}

static bool is_shown(const Hud *hud)
{
    return hud->scene->table->spec.mode->has_rules && hud->scoreboard->phase != PHASE_RESULT;
}

static Color title_color(const Scene *scene)
{
    return scene_is_in_finale(scene) ? theme_gold : theme_seat(scene_shooter(scene));
}

/* A bar in as many pieces as the step needs hits, from `left` to the right. */
static void draw_count(const Scene *scene, const Guidance *guidance, PhysVec left, float width)
{
    float unit = scene->canvas->unit;
    float pitch = width * unit / (float)max_int(guidance->times, 1);
    for (uint32_t i = 0; guidance->times > 1 && i < guidance->times; i++) {
        canvas_rect(scene->canvas,
                    (Box){left.x + pitch * (float)i, left.y, 0.85f * pitch, 5 * unit},
                    i < guidance->count ? title_color(scene) : color_faded(theme_line, 0.35f));
    }
}

void mission_panel_draw(const Hud *hud, PhysVec corner, float width)
{
    if (!is_shown(hud)) {
        return;
    }
    const Scene *scene = hud->scene;
    Guidance guidance = guidance_for(hud);
    float unit = scene->canvas->unit;
    draw_text(scene->text_renderer, corner, (TextStyle){17, title_color(scene), .width = width},
              guidance.title);
    corner.y += 28 * unit;
    corner.y += unit * draw_paragraph(scene->text_renderer, corner,
                                      (TextStyle){21, theme_text, .width = width}, guidance.hint);
    draw_count(scene, &guidance, phys_vec(corner.x, corner.y - 8 * unit), SDL_min(width, 180));
    corner.y += 18 * unit;
    draw_paragraph(scene->text_renderer, corner,
                   (TextStyle){15, scene_missions(scene)->jackpot > 0 ? theme_gold : theme_text_dim,
                               .width = width},
                   guidance.note);
}

void mission_line_draw(const Hud *hud, PhysVec top)
{
    if (!is_shown(hud)) {
        return;
    }
    const Scene *scene = hud->scene;
    Guidance guidance = guidance_for(hud);
    float unit = scene->canvas->unit;
    float width = scene->canvas->layout_size.x - 16;
    if (guidance.times > 1) {
        text_append(guidance.hint, sizeof guidance.hint, " · %u of %u", guidance.count,
                    guidance.times);
    }
    char heading[sizeof guidance.title + sizeof guidance.note + 4];
    text_format(heading, sizeof heading, "%s%s%s", guidance.title,
                guidance.note[0] != '\0' ? " · " : "", guidance.note);
    draw_text(scene->text_renderer, phys_vec(top.x, top.y + 8 * unit),
              (TextStyle){14, title_color(scene), ALIGN_CENTER, width}, heading);
    draw_text(scene->text_renderer, phys_vec(top.x, top.y + 28 * unit),
              (TextStyle){18, theme_text, ALIGN_CENTER, width}, guidance.hint);
}
