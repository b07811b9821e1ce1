/* The benchmark scenes: balls kicked once a second through a field of obstacles in a closed box.
 * They are described apart from any engine, so that every engine gets the same. */
#pragma once

#include "tests/scenes/rig.h"

#define FIELD_GRAVITY (-14.0f)
#define FIELD_RESTITUTION 0.8f
#define FIELD_FRICTION 0.1f
#define FIELD_RADIUS 0.25f /* of balls and pegs */
#define FIELD_BOX_HALF_WIDTH 0.5f
#define FIELD_BOX_HALF_HEIGHT 0.15f

enum { KICK_TICKS = 60 };

typedef struct FieldScene {
    const char *name;
    uint32_t columns, rows;
    bool has_pegs; /* or else boxes */
    uint32_t balls;
    /* Boxes of 32 by 40 side by side, with no walls between, each with that many obstacles. The
     * balls are shared out among them. */
    uint32_t bays;
} FieldScene;

enum { STANDARD_SCENES = 5 };
extern const FieldScene standard_scenes[STANDARD_SCENES];

typedef struct Obstacle {
    PhysVec center;
    float angle;
} Obstacle;

PhysVec field_size(const FieldScene *scene);
uint32_t field_obstacle_count(const FieldScene *scene);
Obstacle field_obstacle(const FieldScene *scene, uint32_t index);
PhysVec field_ball_start(const FieldScene *scene, uint32_t ball);

/* The velocity that a ball is given before each tick that is a multiple of KICK_TICKS. */
PhysVec field_kick(uint32_t tick, uint32_t ball);

/* A scene in our engine. */
typedef struct FieldRig {
    const FieldScene *scene;
    Rig rig;
    PhysBodyId balls[PHYS_MAX_BODIES];
} FieldRig;

void field_open(FieldRig *field, const FieldScene *scene);
void field_kick_all(FieldRig *field, uint32_t tick);
