/* Puts a match's result into words. */
#pragma once

#include "client/app/screens/room_words.h"

/* `own_seat` is the one that is called "you", or NO_SEAT. */
Phrase result_headline(const MatchResult *result, uint32_t own_seat, uint32_t high_score);

/* What is worth saying beside a seat's score: that its player left, that a bot played for them, or
 * their new rating. `saved` may be NULL. */
Phrase result_seat_note(const MatchResult *result, uint32_t seat, const Saved *saved);

enum { MAX_STORY_LINES = 4 };

/* The longest rally, the most saves, the best ball, missions or a comeback. Returns how many lines.
 */
uint32_t result_story(const MatchResult *result, Phrase lines[MAX_STORY_LINES]);

/* Lists the seats that were played, the best first. Returns how many there are. */
uint32_t result_ranking(const MatchResult *result, uint32_t seats[MAX_SEATS]);

const char *result_seat_name(const MatchResult *result, uint32_t seat);
