#include "client/profile/summary.h"

#include "base/memory.h"
#include "base/time_units.h"
#include "game/mode.h"

#include <inttypes.h>
#include <jansson.h>

/* The client's status, or an empty one if it never opened a connection. */
static const ClientStatus *status_of(const Summary *summary)
{
    static const ClientStatus never_started = {.seat = NO_SEAT};
    return summary->connection != NULL ? client_status(summary->connection->client)
                                       : &never_started;
}

static json_t *text_or_null(bool is_known, const char *text)
{
    return is_known && text != NULL ? json_string(text) : json_null();
}

static void add_counts(json_t *json, const Summary *summary)
{
    const NetClientStats *stats = &status_of(summary)->stats;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"snapshot_bytes", stats->snapshot_bytes},
        {"hashes_checked", stats->hashes_checked},
        {"desyncs", stats->desyncs},
        {"repairs", stats->repairs},
        {"resumes", stats->resumes},
        {"moves", status_of(summary)->moves},
        {"rollbacks", stats->rollbacks},
        {"max_rollback_ticks", stats->max_rollback_ticks},
        {"inputs_sent", stats->inputs_sent},
        {"late_inputs", stats->late_inputs},
        {"touches", status_of(summary)->touches},
        {"rival_plays", summary->mispredictions->rival_plays},
        {"phantoms", summary->mispredictions->phantoms},
        {"withdrawn_scores", summary->mispredictions->withdrawn_scores},
        {"dropped_packets", net_drops_total(&stats->drops)},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        json_object_set_new(json, counts[i].name, json_integer((json_int_t)counts[i].value));
    }
}

void summary_print_json(const Summary *summary)
{
    const ClientStatus *status = status_of(summary);
    bool joined = status->table != NULL;
    bool seated = status->seat != NO_SEAT;
    json_t *json = must_have(json_object());
    json_object_set_new(json, "name", json_string(summary->name));
    json_object_set_new(json, "room", text_or_null(joined, status->room.room));
    json_object_set_new(json, "mode",
                        text_or_null(joined, joined ? status->table->spec.mode->name : NULL));
    json_object_set_new(json, "role", text_or_null(joined, seated ? "player" : "spectator"));
    json_object_set_new(json, "seat", seated ? json_integer(status->seat) : json_null());
    json_object_set_new(json, "score", json_integer(summary->score));
    json_object_set_new(json, "error", text_or_null(true, summary->error));
    json_object_set_new(json, "join_ms",
                        joined ? json_real((double)status->stats.join_us / MS_US) : json_null());
    json_object_set_new(json, "mean_lead_ticks", json_real(stats_mean_lead(&status->stats)));
    json_object_set_new(json, "saved_results",
                        summary->connection != NULL
                            ? json_incref(summary->connection->saved_results)
                            : json_array());
    json_object_set_new(json, "matches",
                        summary->connection != NULL ? json_incref(summary->connection->matches)
                                                    : json_array());
    json_object_set_new(
        json, "transport",
        text_or_null(joined,
                     joined ? client_transport(summary->connection->client)->ops->name : NULL));
    add_counts(json, summary);
    json_dumpf(json, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    fflush(stdout);
    json_decref(json);
}

void summary_print_text(const Summary *summary)
{
    const ClientStatus *status = status_of(summary);
    const NetClientStats *stats = &status->stats;
    if (status->table == NULL) {
        return;
    }
    printf("%s: joined in %d ms from a %u-byte snapshot; ", summary->name,
           (int)(stats->join_us / MS_US), stats->snapshot_bytes);
    if (status->seat != NO_SEAT) {
        printf("score %u, hits %" PRIu64 ", rollbacks %" PRIu64
               " (deepest %u ticks), late inputs %" PRIu64 " of %" PRIu64 "; ",
               summary->score, status->touches, stats->rollbacks, stats->max_rollback_ticks,
               stats->late_inputs, stats->inputs_sent);
    }
    printf("hashes checked %" PRIu64 ", desyncs %" PRIu64 ", repairs %" PRIu64 "\n",
           stats->hashes_checked, stats->desyncs, stats->repairs);
}
