/* What happens on a table when bots play it: where the balls go, what they reach, and which
 * missions get finished. A valid table can still trap its balls or be costly, which only play
 * shows. */
#pragma once

#include "game/match.h"

enum { MAX_SURVEY_POINTS = 20000, MAX_SURVEY_DRAINS = 1000, SURVEY_MATCH_MINUTES = 30 };

typedef struct SurveyPoint {
    PhysVec position;
    bool is_joined; /* to the point before it */
} SurveyPoint;

/* Zeros have seen nothing. */
typedef struct Survey {
    uint32_t matches, endless_matches;
    uint64_t ticks, limited_ticks, work;
    uint32_t rescues;
    PhysVec last_rescue; /* where that ball was */
    uint32_t hits[MAX_ELEMENTS];
    uint32_t finishes[MAX_MISSIONS];
    uint32_t matches_with_a_finish;
    SurveyPoint path[MAX_SURVEY_POINTS]; /* of the first ball, for as long as it fits */
    uint32_t path_count;
    PhysVec drains[MAX_SURVEY_DRAINS];
    uint32_t drain_count;
} Survey;

/* Plays a match between bots of this level, -1 to 1, in every seat, or in pinball and the race in
 * as few as may be. It gives up on one that does not end, or once the survey has done `most_work`.
 */
void survey_play(Survey *survey, const Table *table, uint32_t seed, int32_t bot_level,
                 uint64_t most_work);

/* Whether a ball should reach the element. Of a race's copies, only the first should. */
bool survey_expects_hit(const Table *table, const Element *element);
