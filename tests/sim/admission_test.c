#include "tests/sim/fixture.h"

TestSuite(admission, .init = open_sim, .fini = close_sim);

static const NetConditions calm = {.rtt_ms = 40};

static Player *join(const char *room, bool spectate)
{
    Player *player = sim_add(sim, &calm);
    text_copy(player->config.join.room, ROOM_CODE_SIZE, room);
    player->config.join.spectate = spectate;
    sim_run(sim, 1);
    return player;
}

static void assert_ends(const Player *player, NetError failure, const char *message)
{
    sim_run(sim, 3.99);
    cr_assert_eq(status_of(player)->failure, failure, "%s", status_of(player)->error.text);
    assert_contains(status_of(player)->error.text, message);
}

static bool share_a_room(const Player *a, const Player *b)
{
    return strcmp(status_of(a)->room.room, status_of(b)->room.room) == 0;
}

Test(admission, quick_match_pairs_people_and_leaves_private_rooms_alone)
{
    Player *host = join("Pals", false);
    Player *a = join("", false);
    Player *b = join("", false);
    Player *c = join("", false);
    Player *watcher = join("", true);
    Player *pal = join("pALS", false);
    cr_assert(status_of(host)->room.opened && status_of(host)->room.is_private &&
              !status_of(pal)->room.opened);
    cr_assert(share_a_room(host, pal) && share_a_room(a, b) && share_a_room(a, watcher));
    cr_assert_not(share_a_room(host, a) || share_a_room(a, c));
    cr_assert_str_eq(status_of(watcher)->roster.names[1], b->config.join.name);
    cr_assert(server_stats(sim->server)->rooms == 3 &&
              server_stats(sim->server)->connected_members == 6);

    for (uint32_t i = 0; i < sim->player_count; i++) {
        client_leave(sim->players[i]->client);
    }
    sim_run(sim, 1);
    cr_assert(server_stats(sim->server)->rooms == 0 &&
              server_stats(sim->server)->connected_members == 0);
}

Test(admission, a_freed_seat_goes_to_the_queue_and_never_to_a_spectator)
{
    Player *a = join("pals", false);
    Player *b = join("pals", false);
    Player *watcher = join("pals", true);
    Player *queued = join("pals", false);
    cr_assert(status_of(queued)->seat == NO_SEAT && status_of(queued)->roster.queue_place == 1);
    client_leave(a->client);
    sim_run(sim, 30);
    cr_assert(status_of(queued)->seat == 0 && status_of(watcher)->seat == NO_SEAT);
    assert_played_cleanly(queued);
    assert_agree(b, queued, 0, 1500);
    assert_agree(b, watcher, 0, 1500);
}

Test(admission, a_seat_change_is_predicted_instead_of_rolled_back)
{
    Player *first = add_at("octagon", &calm);
    first->holds_still = true;
    sim_run(sim, 4);
    uint64_t rollbacks = stats_of(first)->rollbacks;
    Player *second = add_at("octagon", &calm);
    second->holds_still = true;
    second->held.axis = AXIS_CENTER;
    sim_run(sim, 2);
    cr_assert_eq(sim_view(first).scoreboard.seats[1].occupant, OCCUPANT_PERSON);
    cr_assert_eq(stats_of(first)->rollbacks, rollbacks);
}

Test(admission, the_same_key_takes_over_its_seat_even_on_a_full_server)
{
    sim->config.max_players = 2;
    Player *rival = join("", false);
    Player *old = join("", false);
    sim_run(sim, 6);
    Player *returned = sim_add(sim, &calm);
    returned->config.key = old->config.key;
    sim_run(sim, 1.5);
    cr_assert(status_of(returned)->seat == 1 && server_stats(sim->server)->connected_members == 2);
    cr_assert_eq(sim_view(returned).scoreboard.phase, PHASE_PLAY, "the match must not restart");
    assert_ends(old, NET_ERROR_REPLACED, "connected again");
    sim_run(sim, 20);
    assert_played_cleanly(returned);
    assert_agree(rival, returned, 0, 1000);
}

/* The slow join's query, hello and last message each take 0.9 s to reach the server. */
Test(admission, a_join_that_a_later_one_has_overtaken_does_not_replace_it)
{
    Player *slow = sim_add(sim, &calm);
    net_sim_set_conditions(slow->config.transport, &(NetConditions){.rtt_ms = 1800}, &calm);
    sim_run(sim, 2);
    Player *later = sim_add(sim, &calm);
    later->config.key = slow->config.key;
    assert_ends(slow, NET_ERROR_REPLACED, "connected again");
    assert_running(later);
}

Test(admission, a_refused_join_leaves_the_same_key_in_its_seat)
{
    Player *seated = join("pals", false);
    Player *astray = sim_add(sim, &calm);
    astray->config.key = seated->config.key;
    astray->config.join = (Join){.room = "wrong", .join_only = true};
    assert_ends(astray, NET_ERROR_NO_ROOM, "no such room");
    assert_running(seated);
}

Test(admission, an_unreachable_server_is_named)
{
    Player *player = sim_add(sim, &calm);
    player->config.server.port++;
    assert_ends(player, NET_ERROR_UNREACHABLE, "no answer from the server");
}

Test(admission, a_version_mismatch_names_both_sides)
{
    Catalog other = {.simulation_id = 0xABCDEF};
    Player *player = sim_add(sim, &calm);
    player->config.catalog = &other;
    assert_ends(player, NET_ERROR_VERSION, "0000000000abcdef");
    char servers[17];
    text_format(servers, sizeof servers, "%016llx", (unsigned long long)sim->catalog.simulation_id);
    assert_contains(status_of(player)->error.text, servers);
}

Test(admission, only_the_right_password_admits)
{
    sim->config.live.password = (Password){"sesame"};
    Player *players[] = {sim_add(sim, &calm), sim_add(sim, &calm), sim_add(sim, &calm)};
    players[1]->config.password = "sesam";
    players[2]->config.password = "sesame";
    assert_ends(players[0], NET_ERROR_PASSWORD, "needs a password");
    assert_ends(players[1], NET_ERROR_PASSWORD, "wrong password");
    assert_running(players[2]);
}

static void count_message(void *context, NetPeer peer, NetChannel channel, Bytes bytes)
{
    (void)peer;
    (void)channel;
    *(size_t *)context += bytes.size;
}

Test(admission, a_server_with_the_wrong_key_hears_no_name_and_no_password)
{
    Player *player = sim_add(sim, &calm);
    player->server_key = (NetFingerprint){"another"};
    size_t sent = 0;
    static Tap tap;
    tap_attach(&tap, player->config.transport, count_message, &sent);
    assert_ends(player, NET_ERROR_UNTRUSTED, "wrong key");
    cr_assert_eq(sent, 0);
}

Test(admission, each_limit_is_named)
{
    sim->config.max_players = 2;
    sim->config.live.max_rooms = 1;
    Player *first = join("pals", false);
    assert_ends(join("others", false), NET_ERROR_FULL, "limit is 1 rooms");
    assert_running(join("pals", false));
    assert_ends(join("pals", true), NET_ERROR_FULL, "limit is 2 players");
    assert_running(first);
}

Test(admission, a_request_that_cannot_be_met_says_why_and_opens_nothing)
{
    assert_ends(join("nope", true), NET_ERROR_NO_ROOM, "no such room: NOPE");
    assert_ends(join("", true), NET_ERROR_NO_ROOM, "no public match");
    assert_ends(join("a/b%s", false), NET_ERROR_BAD_REQUEST, "letters and digits");
    Player *player = sim_add(sim, &calm);
    player->config.join = (Join){.room = "nope", .join_only = true};
    assert_ends(player, NET_ERROR_NO_ROOM, "no such room");
    player = sim_add(sim, &calm);
    player->config.join = (Join){.mode = "chess"};
    assert_ends(player, NET_ERROR_NO_LEVEL, "it has classic, gauntlet (pong)");
    player = sim_add(sim, &calm);
    player->config.join = (Join){.name = "\xFF"};
    assert_ends(player, NET_ERROR_BAD_REQUEST, "not valid UTF-8");
    cr_assert_eq(server_stats(sim->server)->rooms, 0);
}

Test(admission, a_shutdown_is_announced)
{
    Player *player = join("", false);
    server_shut_down(sim->server);
    assert_ends(player, NET_ERROR_SHUTDOWN, "shutting down");
}
