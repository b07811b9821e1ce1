#include "tests/storage/season.h"

#include "base/scalar.h"

ResultSeat season_seat(uint32_t person, uint32_t score)
{
    ResultSeat seat = {.has_played = true,
                       .key.size = NET_KEY_SIZE,
                       .score = score,
                       .ticks = 60 * TICKS_PER_SECOND,
                       .is_rated = true};
    memcpy(seat.key.bytes, &person, sizeof person);
    text_format(seat.name, sizeof seat.name, "Player %u", person);
    return seat;
}

NetFingerprint season_fingerprint(uint32_t person)
{
    ResultSeat seat = season_seat(person, 0);
    return result_seat_fingerprint(&seat);
}

MatchResult season_pong(uint32_t winner, uint32_t loser)
{
    return (MatchResult){.mode = "pong",
                         .table = "classic",
                         .ticks = 60 * TICKS_PER_SECOND,
                         .seats_count = 2,
                         .seats = {season_seat(winner, 7), season_seat(loser, 3)}};
}

MatchResult season_random_match(uint32_t *random, uint32_t people)
{
    static const MatchResult kinds[] = {
        {.mode = "pong", .table = "classic", .seats_count = 2},
        {.mode = "duel", .table = "ridge", .seats_count = 2},
        {.mode = "pinball", .table = "starlight", .seats_count = 2, .takes_turns = true},
        {.mode = "arena", .table = "octagon", .seats_count = 4},
    };
    MatchResult match = kinds[random_below(random, COUNT_OF(kinds))];
    uint32_t first = random_below(random, 1 + random_below(random, people));
    uint32_t stride = 1 + random_below(random, people / MAX_SEATS);
    bool is_private = random_below(random, 4) == 0;
    for (uint32_t index = 0; index < match.seats_count; index++) {
        ResultSeat *seat = &match.seats[index];
        *seat = season_seat((first + index * stride) % people,
                            random_below(random, match.takes_turns ? 1000000 : 8));
        seat->is_rated = !is_private;
        seat->has_left = index > 0 && random_below(random, 10) == 0;
        seat->bot_ticks = random_below(random, 10) == 0 ? random_below(random, seat->ticks) : 0;
        seat->sets_high_score = match.takes_turns && !seat->has_left;
        match.winner =
            result_seat_is_ahead(seat, &match.seats[match.winner]) ? index : match.winner;
    }
    bool is_forfeit = match.seats_count == 2 && !match.takes_turns && match.seats[1].has_left;
    match.outcome = is_forfeit ? OUTCOME_FORFEIT : OUTCOME_PLAYED;
    return match;
}

bool season_store(Records *records, uint64_t number, const MatchResult *match, const char *replay,
                  Saved *saved, Error *error)
{
    /* Real rooms' ids are random, and so are spread over the indexes. */
    const SavedRoom room = {.checkpoint.room_id = number * UINT64_C(0x9E3779B97F4A7C15),
                            .result = match};
    return records_put_result(records, &room, replay, saved, error);
}
