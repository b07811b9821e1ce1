#include "netcode/server/tick.h"

#include "netcode/server/room.h"
#include "netcode/server/stream.h"
#include "proto/common/failure.h"

static void count_input(const NetRoom *room, const Slot *slot)
{
    NetMember *player = slot->member;
    /* The ticks before a player's first input could have come say nothing of the connection. */
    if (player == NULL || player->connection == NULL || !slot->queue.has_received ||
        slot->scheduled.change != NET_SLOT_UNCHANGED) {
        return;
    }
    bool is_late = !input_queue_came_in_time(&slot->queue, room->authority->now.tick);
    stats_count_input(&player->stats, is_late);
    if (!input_queue_is_silent(&slot->queue)) {
        room->server->stats.inputs++;
        room->server->stats.late_inputs += is_late;
    }
}

static void gather_inputs(NetRoom *room)
{
    Authority *authority = room->authority;
    input_ring_repeat(&authority->inputs, authority->now.tick);
    *input_ring_interruption(&authority->inputs, authority->now.tick) = room->will_interrupt;
    room->will_interrupt = false;
    for (uint32_t slot = 0; slot < room_slot_count(room); slot++) {
        count_input(room, &room->slots[slot]);
        slot_play(room->slots, slot, authority);
    }
}

static void fail_room(NetRoom *room, const NetFailure *failure)
{
    const NetServerDef *def = &room->server->def;
    logger_write(&def->logger, NET_LOG_ERROR, "a room cannot go on: %s", failure->text);
    if (def->hooks.room_failed != NULL) {
        def->hooks.room_failed(def->hooks.context, room, failure);
    }
    room_close(room, failure->error, failure->text);
}

static void step_room(NetRoom *room)
{
    NetServer *server = room->server;
    const NetServerHooks *hooks = &server->def.hooks;
    Authority *authority = room->authority;
    gather_inputs(room);

    /* The hook gets a copy of the row, since it may restart the room. */
    alignas(max_align_t) uint8_t row[MAX_ROW_SIZE];
    memcpy(row, input_ring_row(&authority->inputs, authority->now.tick),
           authority->inputs.row_size);
    NetStep step = simulation_describe_step(&authority->simulation, authority->now.tick, row,
                                            authority->now.presence);
    NetFailure failure;
    if (!authority_step(authority, &server->events, &failure)) {
        fail_room(room, &failure);
    } else if (hooks->after_tick != NULL) {
        hooks->after_tick(hooks->context, room, &step,
                          (NetEventList){server->events.items, server->events.count});
    }
}

static void send_qualities(NetRoom *room)
{
    const NetServerHooks *hooks = &room->server->def.hooks;
    WireToClient message = {.which_kind = WireToClient_qualities_tag};
    WireQualities *qualities = &message.kind.qualities;
    for (uint32_t slot = 0; !room->is_destroyed && slot < room_slot_count(room); slot++) {
        NetMember *player = room->slots[slot].member;
        if (player == NULL || player->connection == NULL) {
            continue;
        }
        NetQuality quality = stats_read_quality(&player->stats, &player->connection->channel);
        qualities->slots[slot] =
            (WireQuality){quality.rtt_ms, quality.loss_percent, quality.late_percent};
        qualities->slots_count = (pb_size_t)(slot + 1);
        if (hooks->measured != NULL) {
            hooks->measured(hooks->context, player, quality);
        }
    }
    for (NetMember *member = room->members; member != NULL; member = member->next_in_room) {
        if (member->connection != NULL) {
            server_connection_send(member->connection, &message);
        }
    }
}

/* Any hook may destroy the room, which then has no members. */
void tick_room(NetRoom *room)
{
    const NetServerHooks *hooks = &room->server->def.hooks;
    if (hooks->before_tick != NULL) {
        hooks->before_tick(hooks->context, room);
    }
    if (room->is_destroyed) {
        return;
    }
    room->server_ticks++;
    if (!room->is_paused) {
        step_room(room);
    } else if (hooks->after_tick != NULL) {
        hooks->after_tick(hooks->context, room, NULL, (NetEventList){0});
    }
    if (room->server_ticks % room->server->game.def.ticks_per_second == 0) {
        send_qualities(room);
    }
    for (NetMember *member = room->members; member != NULL; member = member->next_in_room) {
        if (member->connection != NULL) {
            stream_publish(member);
        }
    }
}
