/* carom-crowd ADDRESS JOINS PER_SECOND: newcomers who each join with a new key, half by quick match
 * and half in pairs by a code, stay for a moment without playing, and leave. It prints a JSON line
 * after every tenth of them, and exits 0 only if all got in. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "client/online/client.h"
#include "proto/carom/network.h"

#include <sys/resource.h>

#define STAY_US (300 * MS_US)

typedef struct Newcomer {
    struct Newcomer *next;
    NetTransport *transport;
    Client *client;
    int64_t leave_us; /* 0 until it is in */
} Newcomer;

typedef struct Crowd {
    Catalog catalog;
    NetAddress server;
    Newcomer *newcomers;
    int64_t joins, started, ended, failed;
    int64_t started_us;
    double *join_ms; /* of each that has got in */
    int64_t admitted;
} Crowd;

static bool trust(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

static NetTransport *open_socket(NetAddress server)
{
    NetEnetDef def = net_enet_client_def(server);
    return must_have(transport_open_udp(&def, &(Error){0}));
}

static NetTransport *open_route(void *context, const Referral *referral, NetAddress *address,
                                Error *error)
{
    (void)context;
    (void)error;
    net_address_parse(referral->host, (uint16_t)referral->port, address);
    return open_socket(*address);
}

static void close_route(void *context, NetTransport *transport)
{
    (void)context;
    net_transport_destroy(transport);
}

static void add_newcomer(Crowd *crowd)
{
    Newcomer *newcomer = must_allocate(1, sizeof *newcomer);
    *newcomer = (Newcomer){crowd->newcomers, open_socket(crowd->server)};
    ClientConfig config = {newcomer->transport,   &crowd->catalog,
                           crowd->server,         .key = net_key_generate(),
                           .trust.trusts = trust, .routes = {NULL, open_route, close_route}};
    if (crowd->started % 4 >= 2) {
        text_format(config.join.room, sizeof config.join.room, "ROOM%lld",
                    (long long)crowd->started / 4);
    }
    newcomer->client = client_create(&config, clock_now_us());
    client_set_away(newcomer->client, true);
    crowd->newcomers = newcomer;
    crowd->started++;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_progress(const Crowd *crowd)
{
    qsort(crowd->join_ms, (size_t)crowd->admitted, sizeof(double), by_size);
    printf("{\"ended\": %lld, \"failed\": %lld, \"seconds\": %.3f, \"median_ms\": %.0f, "
           "\"p99_ms\": %.0f}\n",
           (long long)crowd->ended, (long long)crowd->failed,
           (double)(clock_now_us() - crowd->started_us) / SECOND_US,
           crowd->join_ms[crowd->admitted / 2], crowd->join_ms[crowd->admitted * 99 / 100]);
    fflush(stdout);
}

/* Returns whether it is over. */
static bool update_newcomer(Crowd *crowd, Newcomer *newcomer, int64_t now_us)
{
    const ClientStatus *status = client_status(newcomer->client);
    client_update(newcomer->client, now_us);
    if (status->phase == NET_PHASE_RUNNING && newcomer->leave_us == 0) {
        newcomer->leave_us = now_us + STAY_US;
        crowd->join_ms[crowd->admitted++] = (double)status->stats.join_us / MS_US;
    } else if (status->phase == NET_PHASE_RUNNING && now_us >= newcomer->leave_us) {
        client_leave(newcomer->client);
    }
    if (status->phase != NET_PHASE_ENDED ||
        (status->failure == NET_OK &&
         net_transport_is_closing(client_transport(newcomer->client)))) {
        return false;
    }
    if (status->failure != NET_OK) {
        crowd->failed++;
        log_error("%s", status->error.text);
    }
    return true;
}

static void update_crowd(Crowd *crowd)
{
    for (Newcomer **link = &crowd->newcomers; *link != NULL;) {
        Newcomer *newcomer = *link;
        if (!update_newcomer(crowd, newcomer, clock_now_us())) {
            link = &newcomer->next;
            continue;
        }
        *link = newcomer->next;
        client_free(newcomer->client);
        net_transport_destroy(newcomer->transport);
        free(newcomer);
        if (++crowd->ended % max_int(crowd->joins / 10, 1) == 0) {
            print_progress(crowd);
        }
    }
}

int main(int argc, char **argv)
{
    static Crowd crowd;
    int64_t per_second = 0;
    log_start("carom-crowd", LOG_INFO);
    if (argc != 4 || !net_address_parse(argv[1], 0, &crowd.server) ||
        !text_to_integer(argv[2], &crowd.joins) || !text_to_integer(argv[3], &per_second) ||
        crowd.joins < 10 || per_second < 1) {
        log_error("give ADDRESS JOINS PER_SECOND");
        return 2;
    }
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    catalog_open(&crowd.catalog);
    crowd.join_ms = must_allocate((size_t)crowd.joins + 1, sizeof(double));
    crowd.started_us = clock_now_us();
    while (crowd.ended < crowd.joins) {
        int64_t due = (clock_now_us() - crowd.started_us) * per_second / SECOND_US;
        while (crowd.started < min_int(due, crowd.joins)) {
            add_newcomer(&crowd);
        }
        update_crowd(&crowd);
        clock_sleep_us(5 * MS_US);
    }
    free(crowd.join_ms);
    catalog_close(&crowd.catalog);
    return crowd.failed > 0;
}
