/* A contender in a Node process. rapier.js gets the scene and then each task as a line of JSON, and
 * times the task itself. */
#include "base/log.h"
#include "base/memory.h"
#include "tests/bench/contender.h"

#include <fcntl.h>
#include <jansson.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct Rapier {
    Contender contender;
    pid_t child;
    FILE *requests, *replies;
} Rapier;

static json_t *vec_json(PhysVec v)
{
    return json_pack("{sf sf}", "x", (double)v.x, "y", (double)v.y);
}

static json_t *kicks_json(const FieldScene *scene, uint32_t ticks)
{
    json_t *kicks = json_array();
    for (uint32_t tick = 0; tick <= ticks; tick += KICK_TICKS) {
        json_t *velocities = json_array();
        for (uint32_t ball = 0; ball < scene->balls; ball++) {
            json_array_append_new(velocities, vec_json(field_kick(tick, ball)));
        }
        json_array_append_new(kicks, velocities);
    }
    return kicks;
}

static json_t *scene_json(const FieldScene *scene, uint32_t ticks, int iterations)
{
    json_t *obstacles = json_array();
    json_t *balls = json_array();
    for (uint32_t i = 0; i < field_obstacle_count(scene); i++) {
        Obstacle at = field_obstacle(scene, i);
        json_array_append_new(obstacles, json_pack("{so sf}", "center", vec_json(at.center),
                                                   "angle", (double)at.angle));
    }
    for (uint32_t i = 0; i < scene->balls; i++) {
        json_array_append_new(balls, vec_json(field_ball_start(scene, i)));
    }
    return must_have(json_pack(
        "{so sb so so so so sf sf sf sf si si si si}", "size", vec_json(field_size(scene)),
        "hasPegs", scene->has_pegs, "boxHalf",
        vec_json(phys_vec(FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT)), "obstacles", obstacles,
        "balls", balls, "kicks", kicks_json(scene, WARM_UP_TICKS + ticks), "radius",
        (double)FIELD_RADIUS, "gravity", (double)FIELD_GRAVITY, "restitution",
        (double)FIELD_RESTITUTION, "friction", (double)FIELD_FRICTION, "kickTicks", KICK_TICKS,
        "warmUpTicks", WARM_UP_TICKS, "rollbackTicks", ROLLBACK_TICKS, "iterations", iterations));
}

static _Noreturn void give_up(void)
{
    log_error("Rapier did not run; ./run bench physics installs what it needs");
    exit(1);
}

static void start_node(Rapier *self)
{
    int in[2];
    int out[2];
    if (pipe(in) != 0 || pipe(out) != 0) {
        give_up();
    }
    /* Or the next child would keep this one's input open. */
    fcntl(in[1], F_SETFD, FD_CLOEXEC);
    char *arguments[] = {"node", RAPIER_SCRIPT, NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
    if (posix_spawnp(&self->child, "node", &files, NULL, arguments, environ) != 0) {
        give_up();
    }
    posix_spawn_file_actions_destroy(&files);
    close(in[0]);
    close(out[1]);
    self->requests = must_have(fdopen(in[1], "w"));
    self->replies = must_have(fdopen(out[0], "r"));
}

/* Takes the request, and returns the nanoseconds in its reply. */
static double ask(Rapier *self, json_t *request)
{
    json_dumpf(request, self->requests, 0);
    fputc('\n', self->requests);
    fflush(self->requests);
    json_decref(request);
    json_t *reply = json_loadf(self->replies, JSON_DISABLE_EOF_CHECK, NULL);
    double ns = 0;
    int escaped = 0;
    int bytes = 0;
    if (json_unpack(reply, "{sF sb si}", "ns", &ns, "escaped", &escaped, "bytes", &bytes) != 0) {
        give_up();
    }
    json_decref(reply);
    self->contender.escaped |= escaped != 0;
    self->contender.snapshot_bytes = (size_t)bytes;
    return ns;
}

static double time_task(Contender *contender, Task task, uint32_t count)
{
    return ask((Rapier *)contender, json_pack("{si si}", "task", task, "count", count));
}

static void close_rapier(Contender *contender)
{
    Rapier *self = (Rapier *)contender;
    fclose(self->requests);
    fclose(self->replies);
    waitpid(self->child, NULL, 0);
    free(self);
}

Contender *rapier_open(int variant, const FieldScene *scene, uint32_t ticks)
{
    /* The default, and the least that it allows. */
    const char *name = variant == 0 ? "4 solver iterations" : "1 solver iteration";
    Rapier *self = must_allocate(1, sizeof *self);
    self->contender = (Contender){"rapier", name, .time = time_task, .close = close_rapier};
    start_node(self);
    ask(self, scene_json(scene, ticks, variant == 0 ? 4 : 1));
    return &self->contender;
}
