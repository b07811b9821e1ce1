/* What a frame of the busiest arena costs the CPU, and how soon the title is up. */
#include "base/log.h"
#include "base/memory.h"
#include "client/app/draw/scoreboard.h"
#include "client/app/sound/sound_triggers.h"
#include "client/app/state/window.h"
#include "tests/bench/bench_options.h"
#include "tests/sim/sim.h"

#include <jansson.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { DEEPEST_ROLLBACK = 60, MAX_FRAMES = 1 << 14, STARTS = 9 };

extern char **environ;

typedef struct Series {
    double values[MAX_FRAMES];
    uint32_t count;
} Series;

typedef struct Bench {
    Window window;
    Trails trails;
    SoundTriggers sound_triggers;
    Series update_us, draw_us, total_us, start_ms;
} Bench;

static double cpu_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * SECOND_US + (double)time.tv_nsec / 1000;
}

static void add(Series *series, double value)
{
    if (series->count < MAX_FRAMES) {
        series->values[series->count++] = value;
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, Series *series, bool as_json)
{
    qsort(series->values, series->count, sizeof(double), compare);
    double median = series->values[series->count / 2];
    double high = series->values[series->count * 99 / 100];
    if (as_json) {
        json_t *json = must_have(json_pack("{ss si sf sf}", "measure", name, "count",
                                           (int)series->count, "median", median, "p99", high));
        json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
        putchar('\n');
        json_decref(json);
    } else {
        printf("| %-11s | %5u | %4.0f | %4.0f |\n", name, series->count, median, high);
    }
}

/* Up to where SDL has its commands. Turning those into pixels is the GPU's work. */
static void build_frame(Bench *bench, Player *player)
{
    const ClientStatus *status = status_of(player);
    Canvas *canvas = &bench->window.canvas;
    Frame frame;
    SoundRequests requests;
    client_frame(player->client, player->sim->now_us, &frame);
    trails_update(&bench->trails, &frame, player->sim->now_us);
    const Scene scene = {canvas,
                         bench->window.text_renderer,
                         camera_for_match(status->table, status->seat, canvas, false),
                         status->table,
                         &frame.view,
                         &bench->trails};
    scoreboard_draw_with_table(
        &(Hud){&scene, &frame.view.scoreboard, &status->roster, status->seat, status->qualities});
    canvas_flush(canvas);
    sound_triggers_update(&bench->sound_triggers, &frame, status->table, &scene.camera,
                          status->seat, &requests);
}

static void time_frame(Bench *bench, Player *player)
{
    uint64_t rolled_back = stats_of(player)->rolled_back_ticks;
    double start = cpu_us();
    client_update(player->client, player->sim->now_us);
    double updated = cpu_us();
    build_frame(bench, player);
    double end = cpu_us();
    SDL_RenderFlush(bench->window.canvas.renderer);
    if (stats_of(player)->rolled_back_ticks - rolled_back >= DEEPEST_ROLLBACK - 1 &&
        sim_true_world(player)->match->phase == PHASE_PLAY) {
        add(&bench->update_us, updated - start);
        add(&bench->draw_us, end - updated);
        add(&bench->total_us, end - start);
    }
}

/* Eight players, one so far away that it predicts as far as a client ever does. */
static void time_frames(Bench *bench, int seconds)
{
    Sim *sim = sim_create(1);
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    for (int i = 0; i < MAX_SEATS; i++) {
        Player *player = sim_add(sim, &(NetConditions){i == 0 ? 960 : 40});
        text_copy(player->config.join.mode, sizeof player->config.join.mode, "arena");
    }
    sim_run(sim, 10);
    Player *far = sim->players[0];
    far->is_frozen = true;
    SDL_SetWindowSize(bench->window.handle, 2560, 1440);
    canvas_measure(&bench->window.canvas);
    SDL_RenderSetClipRect(bench->window.canvas.renderer, &(SDL_Rect){0, 0, 1, 1});
    sim->step_us = TICK_US / 16;
    for (int i = 0; i < seconds * TICKS_PER_SECOND; i++) {
        sim_run(sim, 0.0166);
        time_frame(bench, far);
    }
    sim_free(sim);
}

/* From starting the program to the line that it logs once its first frame is shown. */
static bool time_start(Bench *bench)
{
    char *arguments[] = {GAME_PROGRAM,  "--seconds", "0.01",         "--input-log",
                         "/dev/stdout", "--profile", "/nonexistent", NULL};
    int ends[2];
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    if (pipe(ends) != 0) {
        return false;
    }
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    int64_t started_us = clock_now_us();
    bool has_started = posix_spawn(&pid, GAME_PROGRAM, &actions, NULL, arguments, environ) == 0;
    close(ends[1]);
    bool is_up = read(ends[0], &(char){0}, 1) == 1;
    add(&bench->start_ms, (double)(clock_now_us() - started_us) / MS_US);
    if (has_started) {
        waitpid(pid, NULL, 0);
    }
    close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    return is_up;
}

int main(int argc, char **argv)
{
    static Bench bench;
    BenchOptions options =
        bench_options_read("client", "10 s of play, and not 100", NULL, argc, argv);
    Error error = {"the game did not start"};
    bool is_well = true;
    for (int i = 0; i < STARTS && is_well; i++) {
        is_well = time_start(&bench);
    }
    if (!is_well || !window_open(&bench.window, &(PlayerSettings){0}, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    time_frames(&bench, options.is_quick ? 10 : 100);
    window_close(&bench.window);
    if (!options.as_json) {
        puts("| Measure | Count | Median | 99th percentile |\n|---|--:|--:|--:|");
    }
    report("rollback_us", &bench.update_us, options.as_json);
    report("drawing_us", &bench.draw_us, options.as_json);
    report("frame_us", &bench.total_us, options.as_json);
    report("title_ms", &bench.start_ms, options.as_json);
    return EXIT_OK;
}
