/* The Glicko-2 rating system, as Mark Glickman describes it in "Example of the Glicko-2 system". */
#pragma once

#include <stddef.h>

typedef struct Rating {
    double rating;
    double deviation;
    double volatility;
} Rating;

/* Of someone who has not played. */
extern const Rating glicko_unrated;

typedef struct GlickoGame {
    Rating rival;
    double score; /* 1 for a win, 0.5 for a draw, 0 for a loss */
} GlickoGame;

/* After one rating period with these games, of which there is at least one. */
Rating glicko_update(Rating player, const GlickoGame *games, size_t count);

/* After periods with no game, which make a rating less sure. */
Rating glicko_rest(Rating player, double periods);
