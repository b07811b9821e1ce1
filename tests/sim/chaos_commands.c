#include "tests/sim/chaos_commands.h"

#include "game/world.h"

static Setup pick_setup(const ClientStatus *status, uint32_t *random)
{
    Setup setup = {.bot_count = random_below(random, MAX_SEATS + 1)};
    setup.bot_level = (int32_t)random_below(random, 3) - 1;
    setup.score_limit = random_below(random, 5);
    uint32_t table = random_below(random, status->table_count + 1);
    text_copy(setup.table, sizeof setup.table,
              table < status->table_count ? status->tables[table].name : "missing");
    return setup;
}

bool chaos_send_command(Player *player, uint32_t *random)
{
    static const pb_size_t kinds[] = {
        ToServer_say_tag,    ToServer_ready_tag, ToServer_ready_tag,     ToServer_sit_tag,
        ToServer_pause_tag,  ToServer_pause_tag, ToServer_typing_tag,    ToServer_vote_tag,
        ToServer_setup_tag,  ToServer_setup_tag, ToServer_setup_tag,     ToServer_start_tag,
        ToServer_remove_tag, ToServer_lock_tag,  ToServer_hand_over_tag, ToServer_back_tag};
    const ClientStatus *status = status_of(player);
    ToServer command = {.which_kind = kinds[random_below(random, COUNT_OF(kinds))]};
    Setup setup = pick_setup(status, random);
    uint32_t other = status->roster
                         .members[random_below(random, status->roster.members_count + 1U) %
                                  COUNT_OF(status->roster.members)]
                         .id;
    switch (command.which_kind) {
    case ToServer_say_tag:
        command.kind.say = (Say){"hello"};
        break;
    case ToServer_vote_tag:
        text_copy(command.kind.vote, sizeof command.kind.vote, setup.table);
        break;
    case ToServer_setup_tag:
        command.kind.setup = setup;
        break;
    case ToServer_remove_tag:
    case ToServer_hand_over_tag:
        command.which_kind = status->room.is_private ? command.which_kind : ToServer_vote_out_tag;
        command.kind.remove = other;
        break;
    default:
        command.kind.ready = random_below(random, 3) != 0; /* all the others are flags too */
    }
    return client_command(player->client, &command);
}

void chaos_get_on_with_it(Player *player)
{
    const Roster *roster = &status_of(player)->roster;
    if (roster->own.wants_pause) {
        client_command(player->client, COMMAND(pause, false));
    } else if (!roster->own.wants_seat && !player->config.join.spectate) {
        client_command(player->client, COMMAND(sit, true));
    } else if (roster->own.wants_seat && !roster->own.is_ready) {
        client_command(player->client, COMMAND(ready, true));
    }
}
