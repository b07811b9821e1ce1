/* What can be read from a match's result, and how long a room shows it. */
#pragma once

#include "game/input.h"
#include "proto/carom/messages.h"

enum {
    MIN_RESULT_TICKS = 3 * TICKS_PER_SECOND,
    RESULT_TICKS = 12 * TICKS_PER_SECOND,
    TYPED_RESULT_TICKS = 45 * TICKS_PER_SECOND,
};

/* How long a public room shows a result, unless all its players are ready sooner. */
static inline uint32_t result_ticks(bool is_anyone_typing, bool has_newcomer)
{
    return is_anyone_typing ? TYPED_RESULT_TICKS : has_newcomer ? MIN_RESULT_TICKS : RESULT_TICKS;
}

static inline bool result_seat_is_person(const ResultSeat *seat)
{
    return seat->name[0] != '\0';
}

/* Only the server's own results have keys. */
static inline NetPublicKey result_seat_key(const ResultSeat *seat)
{
    NetPublicKey key;
    memcpy(key.bytes, seat->key.bytes, NET_KEY_SIZE);
    return key;
}

static inline NetFingerprint result_seat_fingerprint(const ResultSeat *seat)
{
    NetPublicKey key = result_seat_key(seat);
    return net_key_fingerprint(&key);
}

/* From 0 to 1. */
static inline double result_seat_bot_share(const ResultSeat *seat)
{
    return seat->ticks > 0 ? (double)seat->bot_ticks / seat->ticks : !result_seat_is_person(seat);
}

static inline uint32_t result_player_count(const MatchResult *result)
{
    uint32_t count = 0;
    for (pb_size_t seat = 0; seat < result->seats_count; seat++) {
        count += result->seats[seat].has_played;
    }
    return count;
}

/* By the client that was sent the result. */
static inline bool result_is_won(const MatchResult *result)
{
    return result->winner != NO_SEAT && result->winner == result->own_seat;
}

/* A match is rated if at least two people's play counts. */
static inline bool result_is_rated(const MatchResult *result)
{
    uint32_t count = 0;
    for (pb_size_t seat = 0; seat < result->seats_count; seat++) {
        count += result->seats[seat].is_rated;
    }
    return count >= 2 && result->outcome != OUTCOME_ABANDONED;
}

/* Whoever stayed is ahead of whoever left, and then the higher score is. */
static inline bool result_seat_is_ahead(const ResultSeat *seat, const ResultSeat *other)
{
    return seat->has_left != other->has_left ? other->has_left : seat->score > other->score;
}

/* As it is stored, and in JSON. */
static inline const char *outcome_name(Outcome outcome)
{
    return outcome == OUTCOME_PLAYED    ? "played"
           : outcome == OUTCOME_FORFEIT ? "forfeit"
                                        : "abandoned";
}
