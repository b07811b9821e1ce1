/* The words and numbers that both layouts of the scores are made of. */
#pragma once

#include "client/app/draw/hud.h"

typedef struct HudText {
    char text[48];
    bool is_warning;
} HudText;

/* "you", the balls or the wins, the multiplier and the leader's bounty; or that its player has
 * left. */
HudText describe_seat(const Hud *hud, uint32_t seat);

/* Lists the seats that have a score to show, and returns how many. Where more than two play at
 * once, the best is first. */
uint32_t list_seats(const Hud *hud, uint32_t seats[MAX_SEATS]);

/* These two are empty where there is no such thing to show. */
HudText describe_time_left(const Hud *hud);
HudText describe_notice(const Hud *hud, Color *color);

/* Whether it is another seat's turn. */
bool is_seat_waiting(const Hud *hud, uint32_t seat);

/* A score that has just risen is briefly larger and brighter. Returns its width. */
float draw_score(const Hud *hud, uint32_t seat, PhysVec at, TextStyle style);
