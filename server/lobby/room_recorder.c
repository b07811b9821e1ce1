#include "server/lobby/room_recorder.h"

#include "server/lobby/checkpoint.h"

#include <sodium.h>
#include <stdlib.h>

/* A checkpoint follows a change of players this soon, so that a crash forgets few. */
enum { ROSTER_SAVE_TICKS = 6 };

static void note_names(const Room *room, ReplaySegment *segment)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_joined_player(room, seat);
        if (player != NULL) {
            text_copy(segment->names[seat], NAME_SIZE, player->name);
        }
    }
}

static void hand_over_segment(Room *room, bool is_last)
{
    RoomRecorder *recorder = &room->recorder;
    if (recorder->segment != NULL && recorder->segment->count == 0) {
        free(recorder->segment);
        recorder->segment = NULL;
    }
    if (recorder->segment != NULL) {
        note_names(room, recorder->segment);
    }
    if (recorder->recording != 0) {
        ReplayPart part = {recorder->recording, match_id_of(room->id, recorder->before.number),
                           recorder->segment, is_last};
        recorder->storage->record(recorder->storage->context, &part);
    }
    recorder->segment = NULL;
    recorder->recording = is_last ? 0 : recorder->recording;
}

static void forget(const Room *room)
{
    const StorageHooks *storage = room->recorder.storage;
    if (storage->restores_rooms) {
        storage->forget(storage->context, room->id);
    }
}

static void save(Room *room, SaveCause cause)
{
    RoomRecorder *recorder = &room->recorder;
    const StorageHooks *storage = recorder->storage;
    recorder->unsaved_ticks = 0;
    /* With only spectators left, there is nothing to come back to. */
    if (cause != SAVE_RESULT && room_player_count(room) == 0) {
        forget(room);
    } else if (storage->save != NULL && (storage->restores_rooms || cause == SAVE_RESULT)) {
        SavedRoom *saved = checkpoint_make(room);
        saved->cause = cause;
        saved->match_ticks = recorder->before.phase_ticks + 1;
        saved->recording = recorder->recording;
        storage->save(storage->context, saved);
    }
}

void room_recorder_before_step(Room *room)
{
    RoomRecorder *recorder = &room->recorder;
    const World *world = room_world(room);
    recorder->before = *world->match;
    if (recorder->storage->record == NULL || recorder->segment != NULL ||
        world->match->phase != PHASE_PLAY) {
        return;
    }
    while (recorder->recording == 0) {
        randombytes_buf(&recorder->recording, sizeof recorder->recording);
    }
    recorder->segment = segment_start(world);
    note_names(room, recorder->segment);
}

void room_recorder_after_step(Room *room, const TickInputs *inputs)
{
    RoomRecorder *recorder = &room->recorder;
    const Match *match = room_world(room)->match;
    uint32_t hash = 0;
    net_room_hash_at(room->net, net_room_tick(room->net), &hash);
    /* When a newcomer starts the match again, the step with the cleared scores is not the old
     * one's. */
    bool is_same_match = match->number == recorder->before.number;
    if (recorder->segment != NULL && is_same_match &&
        segment_add(recorder->segment, inputs, hash)) {
        hand_over_segment(room, false);
    }
    if (room->roster_changed) {
        recorder->unsaved_ticks =
            (uint32_t)max_int(recorder->unsaved_ticks, SEGMENT_TICKS - ROSTER_SAVE_TICKS);
    }
    bool has_ended = match->phase == PHASE_RESULT && recorder->before.phase != PHASE_RESULT;
    if (has_ended || ++recorder->unsaved_ticks >= SEGMENT_TICKS) {
        save(room, has_ended ? SAVE_RESULT : SAVE_ROUTINE);
    }
    if (match->phase != PHASE_PLAY) {
        hand_over_segment(room, true);
    }
}

void room_recorder_close(Room *room)
{
    hand_over_segment(room, true);
    forget(room);
}

void room_recorder_suspend(Room *room)
{
    static const StorageHooks no_storage;
    hand_over_segment(room, true);
    save(room, SAVE_SHUTDOWN);
    room->recorder.storage = &no_storage;
}
