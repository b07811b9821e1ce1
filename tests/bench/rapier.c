/* Hands a scene to rapier.js as JSON and reads its result, so that the scene is described once. */
#include "base/memory.h"
#include "tests/bench/measure.h"

#include <jansson.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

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

static json_t *scene_json(const FieldScene *scene, Plan plan)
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
        "{so sb so so so so sf sf sf sf si si si si si}", "size", vec_json(field_size(scene)),
        "hasPegs", scene->has_pegs, "boxHalf",
        vec_json(phys_vec(FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT)), "obstacles", obstacles,
        "balls", balls, "kicks", kicks_json(scene, WARM_UP_TICKS + 2 * plan.rounds * plan.ticks),
        "radius", (double)FIELD_RADIUS, "gravity", (double)FIELD_GRAVITY, "restitution",
        (double)FIELD_RESTITUTION, "friction", (double)FIELD_FRICTION, "kickTicks", KICK_TICKS,
        "warmUpTicks", WARM_UP_TICKS, "rollbackTicks", ROLLBACK_TICKS, "rounds", plan.rounds,
        "ticks", plan.ticks));
}

static bool run_node(FILE *input, FILE *output)
{
    char *arguments[] = {"node", RAPIER_SCRIPT, NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output), STDOUT_FILENO);
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, "node", &files, NULL, arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    posix_spawn_file_actions_destroy(&files);
    return status == 0;
}

bool measure_rapier(const FieldScene *scene, Plan plan, Result *result)
{
    FILE *input = must_have(tmpfile());
    FILE *output = must_have(tmpfile());
    json_t *request = scene_json(scene, plan);
    json_dumpf(request, input, 0);
    bool ran = fseek(input, 0, SEEK_SET) == 0 && run_node(input, output) &&
               fseek(output, 0, SEEK_SET) == 0;
    json_t *reply = ran ? json_loadf(output, 0, NULL) : NULL;

    int escaped = 0;
    int iterations = 0;
    *result = (Result){.engine = "rapier"};
    bool is_read = json_unpack(reply, "{sb si sF sF sF sF sF}", "escaped", &escaped, "iterations",
                               &iterations, "step", &result->step_ns, "bytes",
                               &result->snapshot_bytes, "snapshot", &result->snapshot_ns, "restore",
                               &result->restore_ns, "rollback", &result->rollback_ns) == 0;
    result->escaped = escaped != 0;
    result->variant = iterations == 1 ? "1 solver iteration" : "4 solver iterations";
    json_decref(request);
    json_decref(reply);
    fclose(input);
    fclose(output);
    return is_read;
}
