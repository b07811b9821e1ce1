#include "server/lobby/room_recorder.h"

#include "server/lobby/checkpoint.h"

#include <sodium.h>
#include <stdlib.h>

/* Someone who has just sat down should not be forgotten for long. */
enum { NEWS_TICKS = 6 };

static void note_names(const Room *room, ReplaySegment *take)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        if (room->seated[seat] != NULL && room->schedule[seat].command == SEAT_NO_COMMAND) {
            text_copy(take->names[seat], NAME_SIZE, room->seated[seat]->name);
        }
    }
}

static void hand_over_take(Room *room, bool is_last)
{
    Journal *journal = &room->journal;
    if (journal->take != NULL && journal->take->count == 0) {
        free(journal->take);
        journal->take = NULL;
    }
    if (journal->take != NULL) {
        note_names(room, journal->take);
    }
    if (journal->recording != 0) {
        ReplayPart part = {journal->recording, match_id_of(room->id, journal->before.number),
                           journal->take, is_last};
        journal->storage->record(journal->storage->context, &part);
    }
    journal->take = NULL;
    journal->recording = is_last ? 0 : journal->recording;
}

static void forget(const Room *room)
{
    const StorageHooks *storage = room->journal.storage;
    if (storage->restores_rooms) {
        storage->forget(storage->context, room->id);
    }
}

static void save(Room *room, SaveCause cause)
{
    Journal *journal = &room->journal;
    const StorageHooks *storage = journal->storage;
    journal->unsaved_ticks = 0;
    /* With only spectators left, there is nothing to come back to. */
    if (cause != SAVE_RESULT && room_player_count(room) == 0) {
        forget(room);
    } else if (storage->save != NULL && (storage->restores_rooms || cause == SAVE_RESULT)) {
        SavedRoom *saved = checkpoint_make(room);
        saved->cause = cause;
        saved->match_ticks = journal->before.phase_ticks + 1;
        saved->recording = journal->recording;
        storage->save(storage->context, saved);
    }
}

void journal_before_step(Room *room)
{
    Journal *journal = &room->journal;
    const World *world = room->authority.world;
    journal->before = *world->match;
    if (journal->storage->record == NULL || journal->take != NULL ||
        world->match->phase != PHASE_PLAY) {
        return;
    }
    while (journal->recording == 0) {
        randombytes_buf(&journal->recording, sizeof journal->recording);
    }
    journal->take = segment_start(world);
    note_names(room, journal->take);
}

void journal_after_step(Room *room, const TickInputs *inputs)
{
    Journal *journal = &room->journal;
    const Match *match = room->authority.world->match;
    /* When a newcomer starts the match again, the step with the cleared scores is not the old
     * one's. */
    bool is_same_match = match->number == journal->before.number;
    if (journal->take != NULL && is_same_match &&
        segment_add(journal->take, inputs, room->authority.hashes[match->tick % PAST_TICKS])) {
        hand_over_take(room, false);
    }
    if (room->roster_changed) {
        journal->unsaved_ticks =
            (uint32_t)max_int(journal->unsaved_ticks, SEGMENT_TICKS - NEWS_TICKS);
    }
    bool has_ended = match->phase == PHASE_RESULT && journal->before.phase != PHASE_RESULT;
    if (has_ended || ++journal->unsaved_ticks >= SEGMENT_TICKS) {
        save(room, has_ended ? SAVE_RESULT : SAVE_ROUTINE);
    }
    if (match->phase != PHASE_PLAY) {
        hand_over_take(room, true);
    }
}

void journal_close(Room *room)
{
    hand_over_take(room, true);
    forget(room);
}

void journal_suspend(Room *room)
{
    static const StorageHooks nobody;
    hand_over_take(room, true);
    save(room, SAVE_SHUTDOWN);
    room->journal.storage = &nobody;
}
