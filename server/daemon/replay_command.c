/* carom-server replay: says what a replay holds, and checks it against the simulation. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/options.h"
#include "game/mode.h"
#include "replay/verify.h"
#include "server/daemon/commands.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <jansson.h>

static const char about[] =
    "Usage: carom-server replay info|verify FILE [--json]\n"
    "\n"
    "info says what a replay holds. verify also plays its inputs, and exits 0 only\n"
    "if every hash in the file, whole or cut, is reproduced.\n";

/* The name to show for a seat. NULL if it was empty at the end and no person ever had it. */
static const char *player_in(const Replay *replay, uint32_t seat)
{
    if (replay->names[seat][0] != '\0') {
        return replay->names[seat];
    }
    return replay->scoreboard.seats[seat].occupant != OCCUPANT_NOBODY ? "Bot" : NULL;
}

static json_t *describe(const Replay *replay)
{
    const ReplayHeader *header = &replay->header;
    json_t *players = must_have(json_array());
    json_t *scores = must_have(json_array());
    json_t *left = must_have(json_array());
    json_t *damaged = must_have(json_array());
    for (uint32_t seat = 0; seat < replay->table->spec.seat_count; seat++) {
        json_array_append_new(players, json_pack("s?", player_in(replay, seat)));
        json_array_append_new(scores, json_integer(replay->scoreboard.seats[seat].score));
        json_array_append_new(left, json_boolean(replay->left_seats >> seat & 1));
    }
    for (uint32_t i = 0; i < replay->damage_count && i < MAX_NAMED_DAMAGE; i++) {
        json_array_append_new(damaged, json_integer(replay->damage[i].chunk_number));
    }
    char simulation[17];
    text_format(simulation, sizeof simulation, "%016" PRIx64, header->simulation_id);
    uint32_t winner = replay->scoreboard.winner;
    return must_have(
        json_pack("{ss ss sI sI so so so so sb sb so ss? sI ss ss ss}", "mode",
                  replay->table->spec.mode->name, "table", replay->table->spec.name, "ticks",
                  (json_int_t)replay->tick_count, "first_tick", (json_int_t)replay->first_tick,
                  "players", players, "scores", scores, "left", left, "winner",
                  winner != NO_SEAT ? json_integer(winner) : json_null(), "complete",
                  replay_is_complete(replay), "finished", replay->scoreboard.phase == PHASE_RESULT,
                  "damaged_chunks", damaged, "match_id",
                  header->match_id[0] != '\0' ? header->match_id : NULL, "started_at",
                  (json_int_t)header->started_at, "server", header->server, "version",
                  header->release, "simulation_id", simulation));
}

static void print_text(const Replay *replay)
{
    const TableSpec *spec = &replay->table->spec;
    printf("mode      %s, on %s\n", spec->mode->name, spec->name);
    printf("ticks     %u (%s)%s\n", replay->tick_count, play_time_text(replay->tick_count).text,
           replay->scoreboard.phase == PHASE_RESULT ? "" : ", ending before the result");
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        if (player_in(replay, seat) != NULL) {
            printf("seat %u    %u  %s%s\n", seat, replay->scoreboard.seats[seat].score,
                   player_in(replay, seat), replay->left_seats >> seat & 1 ? ", who left" : "");
        }
    }
    printf("complete  %s\n", replay_is_complete(replay) ? "yes" : "no");
    printf("started   %s\nserver    %s\nrelease   %s\n", date_text(replay->header.started_at).text,
           replay->header.server, replay->header.release);
}

static bool verify(Replay *replay, Error *error)
{
    Catalog catalog;
    catalog_open(&catalog);
    bool is_reproduced = replay_verify(replay, catalog.simulation_id, error);
    catalog_close(&catalog);
    return is_reproduced;
}

static int report(Replay *replay, const char *path, bool verifies, bool as_json)
{
    Error error;
    if (replay_describe_faults(replay, error.text, sizeof error.text)) {
        log_warning("%s: %s", path, error.text);
    }
    bool is_good = !verifies || verify(replay, &error);
    if (as_json) {
        json_t *json = describe(replay);
        if (verifies) {
            json_object_set_new(json, "verified", json_boolean(is_good));
            json_object_set_new(json, "error", json_pack("s?", is_good ? NULL : error.text));
        }
        json_dumpf(json, stdout, 0);
        putchar('\n');
        json_decref(json);
    } else {
        print_text(replay);
    }
    if (!is_good) {
        log_error("%s: %s", path, error.text);
    } else if (verifies && !as_json) {
        printf("verified  all %u ticks\n", replay->tick_count);
    }
    return is_good ? EXIT_OK : EXIT_FAILED;
}

int command_replay(int argc, char **argv)
{
    const char *path = NULL;
    bool as_json = false;
    const Option options[] = {{"json", .help = "print one JSON object", .flag = &as_json}, {0}};
    const Command command = {"carom-server replay", about, {options}, .operand = &path};
    bool verifies = argc > 1 && strcmp(argv[1], "verify") == 0;
    bool has_verb = verifies || (argc > 1 && strcmp(argv[1], "info") == 0);
    int status = EXIT_OK;
    if (!has_verb && (argc < 2 || argv[1][0] != '-')) {
        return options_complain(&command, &(Error){"say info or verify, and then the file"});
    }
    if (!options_read(&command, argc - has_verb, argv + has_verb, &status)) {
        return status;
    }
    if (!has_verb || path == NULL) {
        return options_complain(&command, has_verb
                                              ? &(Error){"which file?"}
                                              : &(Error){"say info or verify, and then the file"});
    }
    Error error;
    Replay *replay = replay_open(path, &error);
    if (replay == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    status = report(replay, path, verifies, as_json);
    replay_free(replay);
    return status;
}
