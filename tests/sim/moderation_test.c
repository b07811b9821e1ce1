/* Chat, idling, rates, and the operator's say. */
#include "tests/sim/fixture.h"
#include "tests/sim/sim_rogue.h"

#include "server/lobby/moderation.h"

TestSuite(moderation, .init = open_sim, .fini = close_sim);

static const NetConditions calm = {.rtt_ms = 20};

static Player *join(const char *room, const char *password)
{
    Player *player = sim_add(sim, &calm);
    text_copy(player->config.join.room, ROOM_CODE_SIZE, room);
    player->config.password = password;
    sim_move_to(player, 0xC6336401, (uint16_t)sim->addresses_given);
    sim_run(sim, 0.1);
    return player;
}

Test(moderation, chat_reaches_the_room_cleaned_and_at_a_limited_rate)
{
    Player *talker = join("pals", "");
    Player *listener = join("pals", "");
    Player *stranger = join("others", "");
    Error error;
    for (int i = 0; i < 7; i++) {
        cr_assert(client_say(talker->client, "good\x1b[2J game %s\n", &error));
    }
    sim_run(sim, 1);
    cr_assert(listener->lines_heard == 5 && stranger->lines_heard == 0 && listener->chat.seat == 0);
    cr_assert_str_eq(listener->chat.text, "good[2J game %s");
    cr_assert_str_eq(listener->chat.name, talker->config.join.name);
    cr_assert(talker->chat.name[0] == '\0' &&
              strstr(talker->chat.text, "the limit is 5 lines") != NULL);
    sim_run(sim, 1.1);
    client_say(talker->client, "again", &error);
    sim_run(sim, 0.1);
    cr_assert_eq(listener->lines_heard, 6);
    cr_assert(server_say(sim->server, "OTHERS", "hello") == 1 &&
              server_say(sim->server, NULL, "all") == 3);
}

Test(moderation, a_line_of_160_characters_passes_and_one_of_161_does_not_whoever_sends_it)
{
    Player *listener = sim_add(sim, &calm);
    sim_run(sim, 1);
    Rogue rogue;
    sim_rogue_connect(&rogue, sim, CONNECT_DONE);
    ToServer message = {.which_kind = ToServer_say_tag};
    for (int length = 1; length <= MAX_CHAT_CHARACTERS + 1; length++) {
        text_append(message.kind.say.text, CHAT_SIZE, "é");
        if (length >= MAX_CHAT_CHARACTERS) {
            uint8_t buffer[ToServer_size];
            ByteWriter writer = BYTE_WRITER(buffer);
            protobuf_encode(ToServer_fields, &message, &writer);
            rogue_send_game_message(&rogue, written_bytes(&writer));
        }
    }
    sim_run(sim, 0.5);
    cr_assert(listener->lines_heard == 1 &&
              strlen(listener->chat.text) == 2 * (size_t)MAX_CHAT_CHARACTERS);
    Error error;
    cr_assert_not(client_say(listener->client, message.kind.say.text, &error));
    assert_contains(error.text, "limit of 160 characters");
    sim_rogue_close(&rogue);
}

Test(moderation, an_idle_player_loses_the_seat_only_when_someone_waits)
{
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    Player *active = join("pals", "");
    Player *idle = join("pals", "");
    idle->holds_still = true;
    sim_run(sim, 90);
    cr_assert_eq(status_of(idle)->seat, 1);
    Player *waiting = join("pals", "");
    sim_run(sim, 2);
    cr_assert(status_of(waiting)->seat == 1 && status_of(idle)->roster.queue_place == 1);
    assert_contains(idle->chat.text, "You did not move");
    sim_run(sim, 90);
    cr_assert(status_of(active)->seat == 0 && status_of(waiting)->seat == 1);
}

Test(moderation, waiting_for_a_turn_at_pinball_is_not_idling)
{
    sim->config.live.idle_seconds = 12;
    for (int i = 0; i < 5; i++) {
        text_copy(add_at("starlight", &calm)->config.join.room, ROOM_CODE_SIZE, "pals");
        sim_run(sim, 0.2);
    }
    const World *world = sim_true_world(sim->players[0]);
    run_until(world->seats[3].score > 0, 600);
    cr_assert(world->match->phase_ticks > 24 * TICKS_PER_SECOND &&
              status_of(sim->players[4])->seat == NO_SEAT);
}

Test(moderation, an_address_may_join_32_times_at_once_and_a_resume_does_not_count)
{
    Player *resident = join("home", "");
    uint32_t joins = 1;
    for (bool is_admitted = true; is_admitted; joins++) {
        Player *player = sim_add(sim, &(NetConditions){0});
        sim_move_to(player, 0xC6336401, (uint16_t)sim->addresses_given);
        sim_run(sim, 0.006);
        is_admitted = status_of(player)->phase == NET_PHASE_RUNNING;
        require(is_admitted ||
                    strstr(status_of(player)->error.text, "the limit is 32 in 5 seconds") != NULL,
                "%s", status_of(player)->error.text);
        client_leave(player->client);
        sim_run(sim, 0.002);
        sim_remove(player);
    }
    assert_near(joins, 32 + 3, 1);
    sim_restart(resident, &(NetConditions){0});
    sim_move_to(resident, 0xC6336401, 9999);
    Player *elsewhere = sim_add(sim, &(NetConditions){0});
    sim_run(sim, 0.006);
    assert_running(resident);
    assert_running(elsewhere);
    cr_assert_eq(server_stats(sim->server)->refusals[NET_ERROR_RATE], 1);
}

Test(moderation, after_five_wrong_passwords_an_address_waits_even_with_the_right_one)
{
    sim->config.live.password = (Password){"sesame"};
    for (int i = 0; i < 5; i++) {
        cr_assert_eq(status_of(join("", "guess"))->failure, NET_ERROR_PASSWORD);
    }
    assert_contains(status_of(join("", "sesame"))->error.text, "too many wrong passwords");
    sim_run(sim, 10);
    assert_running(join("", "sesame"));
}

static const char *allowed_room = "";
static NetFingerprint banned;

static bool allows_room(void *context, const char *code)
{
    (void)context;
    return strcmp(code, allowed_room) == 0;
}

static bool admits(void *context, const NetFingerprint *key, NetAddress address, Error *error)
{
    (void)context;
    (void)address;
    return strcmp(key->text, banned.text) != 0 || fail(error, "not you");
}

Test(moderation, a_join_waits_3_s_for_the_access_policy_to_allow_its_room)
{
    sim->config.access.allows_room = allows_room;
    Player *early = join("k7qd", "");
    Player *astray = join("nope", "");
    assert_contains(status_of(join("", ""))->error.text, "no quick match");
    sim_run(sim, 2.3);
    allowed_room = "K7QD";
    sim_run(sim, 0.3);
    assert_running(early);
    cr_assert_eq(status_of(astray)->phase, NET_PHASE_CONNECTING);
    sim_run(sim, 0.7);
    assert_contains(status_of(astray)->error.text, "no such room: NOPE");
}

Test(moderation, a_ban_reaches_a_join_that_is_waiting)
{
    sim->config.access.allows_room = allows_room;
    sim->config.access.admits = admits;
    Player *early = join("k7qd", "");
    banned = net_key_fingerprint(&early->config.key.public_key);
    allowed_room = "K7QD";
    sim_run(sim, 0.3);
    cr_assert_str_eq(status_of(early)->error.text, "not you");
}

Test(moderation, someone_who_is_expelled_is_told_why_keeps_no_place_and_stays_out)
{
    sim->config.access.admits = admits;
    Player *player = join("pals", "");
    banned = net_key_fingerprint(&player->config.key.public_key);
    cr_assert_eq(server_expel(sim->server, sim->config.access, NET_ERROR_BANNED), 1);
    for (int round = 0; round < 2; round++) {
        sim_run(sim, 1);
        cr_assert_str_eq(status_of(player)->error.text, "not you");
        sim_restart(player, &calm);
    }
    cr_assert_eq(server_stats(sim->server)->rooms + server_stats(sim->server)->held_members, 0);
}

Test(moderation, everyone_in_a_room_can_be_told_apart_and_from_the_server)
{
    static const char *const names[][2] = {
        {"Bob", "Bob"},     {"Bob", "Bob (2)"},       {"b o b\u200D", "b o b\u200D (3)"},
        {"Воb", "Воb (4)"}, {"Server", "Server (2)"}, {"\u3164", "Player"},
        {"Bobby", "Bobby"}, {"Zoë", "Zoë"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Join *asked = &add_at("octagon", &calm)->config.join;
        text_copy(asked->name, sizeof asked->name, names[i][0]);
        sim_run(sim, 0.5);
    }
    sim_restart(sim->players[1], &calm);
    sim_run(sim, 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert_str_eq(status_of(sim->players[0])->roster.names[i], names[i][1]);
    }
}
