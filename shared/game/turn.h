/* A turn of pinball: one player's ball, from the plunger to the bonus. In pinball the seats have
 * their turns one after another, and in a race all at once. */
#pragma once

#include "game/shooter.h"
#include "game/view.h"

extern const Tuning turn_tuning[TURN_TUNING_COUNT];

#define TURN_KINDS                                                                                 \
    (PINBALL_COMMON_KINDS | KIND_BIT(SENSOR) | KIND_BIT(ORBIT) | KIND_BIT(KICKBACK) |              \
     KIND_BIT(SPINNER) | KIND_BIT(STANDUP) | KIND_BIT(DOOR))

void turn_start(Shooter shooter);

/* A tick is these three, around balls_step. The last returns whether the turn is over; with an
 * extra ball it starts again instead. */
void turn_before_step(Shooter shooter, Input input, Events *events);
void turn_hit(Shooter shooter, const Hit *hit, Events *events);
bool turn_after_step(Shooter shooter, Events *events);

uint32_t turn_lit_shots(Shooter shooter);

/* Fills in the seat's multiplier and notice. */
void turn_describe(Shooter shooter, SeatView *view);
MissionView turn_mission_view(Shooter shooter);
