#include "server/lobby/room_recorder.h"

#include "server/lobby/checkpoint.h"

#include <sodium.h>
#include <stdlib.h>

/* A checkpoint follows a change of the roster this soon, so that a crash forgets little. */
enum { ROSTER_SAVE_TICKS = 6 };

static void hand_over_segment(Room *room, bool is_last)
{
    RoomRecorder *recorder = &room->recorder;
    ReplaySegment *segment = recorder->segment;
    if (segment != NULL && segment->count == 0) {
        free(segment);
        segment = NULL;
    }
    for (uint32_t seat = 0; segment != NULL && seat < room->match.seats_count; seat++) {
        text_copy(segment->names[seat], NAME_SIZE, room->match.seats[seat].name);
        segment->left_seats |= (uint32_t)room->match.seats[seat].has_left << seat;
    }
    if (recorder->recording != 0) {
        ReplayPart part = {recorder->recording, match_id_of(room->id, room->match.match_number),
                           segment, is_last};
        recorder->storage->record(recorder->storage->context, &part);
    }
    recorder->segment = NULL;
}

static void forget(const Room *room)
{
    const StorageHooks *storage = room->recorder.storage;
    if (storage->restores_rooms) {
        storage->forget(storage->context, room->id);
    }
}

/* With only spectators left in a public room, there is nothing to come back to. */
static bool is_worth_restoring(const Room *room)
{
    const Member *member = room->members;
    while (member != NULL && !member->wants_seat) {
        member = member->next;
    }
    return member != NULL || room->is_private || room->is_under_way;
}

static void save(Room *room, SaveCause cause)
{
    RoomRecorder *recorder = &room->recorder;
    const StorageHooks *storage = recorder->storage;
    recorder->unsaved_ticks = 0;
    if (cause != SAVE_RESULT && !is_worth_restoring(room)) {
        forget(room);
    } else if (storage->save != NULL && (storage->restores_rooms || cause == SAVE_RESULT)) {
        SavedRoom *saved = checkpoint_make(room, cause);
        saved->recording = recorder->recording;
        storage->save(storage->context, saved);
    }
}

void room_recorder_before_step(Room *room)
{
    RoomRecorder *recorder = &room->recorder;
    if (recorder->storage->record == NULL || recorder->segment != NULL || !room->is_under_way) {
        return;
    }
    while (recorder->recording == 0) {
        randombytes_buf(&recorder->recording, sizeof recorder->recording);
    }
    recorder->segment = segment_start(room_world(room));
    recorder->segment_ticks = 0;
}

void room_recorder_after_step(Room *room, const TickInputs *inputs)
{
    uint64_t hash = 0;
    if (room->recorder.segment != NULL) {
        net_room_hash_at(room->net, net_room_tick(room->net), &hash);
        segment_add(room->recorder.segment, inputs, (uint32_t)hash);
        room->recorder.segment_ticks++;
    }
}

void room_recorder_after_tick(Room *room)
{
    RoomRecorder *recorder = &room->recorder;
    if (recorder->segment != NULL && recorder->segment->count == SEGMENT_TICKS) {
        hand_over_segment(room, false);
    }
    if (room->roster_changed) {
        recorder->unsaved_ticks =
            (uint32_t)max_int(recorder->unsaved_ticks, SEGMENT_TICKS - ROSTER_SAVE_TICKS);
    }
    if (!room_is_suspended(room) && ++recorder->unsaved_ticks >= SEGMENT_TICKS) {
        save(room, SAVE_ROUTINE);
    }
}

void room_recorder_save_now(Room *room)
{
    save(room, SAVE_ROUTINE);
}

void room_recorder_save_result(Room *room)
{
    hand_over_segment(room, true);
    save(room, SAVE_RESULT);
    room->recorder.recording = 0;
}

void room_recorder_close(Room *room)
{
    forget(room);
}

void room_recorder_suspend(Room *room)
{
    static const StorageHooks no_storage;
    hand_over_segment(room, true);
    room->recorder.recording = 0;
    save(room, SAVE_SHUTDOWN);
    room->recorder.storage = &no_storage;
}
