#include "tables/part_kinds.h"

#include "tables/paths.h"

#define KEYS(...)                                                                                  \
    (const char *const[])                                                                          \
    {                                                                                              \
        "kind", "note", __VA_ARGS__, NULL                                                          \
    }

const PartKind part_kinds[PART_KIND_COUNT] = {
    {"wall", ELEMENT_WALL, KEYS("from", "to", "", "radius", "seat", "restitution", "color")},
    {"goal", ELEMENT_GOAL, KEYS("from", "to", "", "seat")},
    {"paddle", ELEMENT_PADDLE, KEYS("seat", "from", "to", "length", "radius", "", "color")},
    {"box", ELEMENT_BOX, KEYS("at", "size", "", "angle", "restitution", "color")},
    {"peg", ELEMENT_PEG, KEYS("at", "radius", "", "restitution", "color")},
    {"bumper", ELEMENT_BUMPER, KEYS("at", "radius", "speed", "", "score", "color", "name")},
    {"sensor", ELEMENT_SENSOR, KEYS("at", "radius", "", "score", "group", "color", "name")},
    {"lock", ELEMENT_LOCK, KEYS("at", "radius", "", "seat", "score", "color", "name")},
    {"slingshot", ELEMENT_SLINGSHOT,
     KEYS("from", "to", "speed", "", "radius", "score", "color", "name")},
    {"target", ELEMENT_TARGET,
     KEYS("from", "to", "", "radius", "seat", "group", "score", "restitution", "color", "name")},
    {"gate", ELEMENT_GATE, KEYS("from", "to", "", "radius", "restitution", "color")},
    {"shutter", ELEMENT_SHUTTER, KEYS("seat", "from", "to", "", "radius", "color")},
    {"flipper", ELEMENT_FLIPPER,
     KEYS("from", "to", "radius", "swing", "", "seat", "restitution", "color", "speed", "aim")},
    {"plunger", ELEMENT_PLUNGER, KEYS("from", "to", "", "seat", "color")},
    {"slope", ELEMENT_SLOPE, KEYS("from", "to", "angle", "gravity", "")},
    {"capsule", ELEMENT_WALL, KEYS("from", "to", "radius", "", "restitution", "color")},
    {"chain", ELEMENT_WALL, KEYS("points", "", "radius", "restitution", "color", "smooth"),
     path_add_chain},
    {"arc", ELEMENT_WALL, KEYS("at", "reach", "start", "end", "", "radius", "restitution", "color"),
     path_add_arc},
    {"mirror", ELEMENT_WALL, KEYS("elements", "", "x", "swap_seats")},
    {"rotate", ELEMENT_WALL, KEYS("elements", "times", "", "angle")},
    {"ramp", ELEMENT_RAMP, KEYS("points", "speed", "", "exit_speed", "score", "color", "name"),
     path_add_ramp},
    {"saucer", ELEMENT_SAUCER,
     KEYS("at", "radius", "speed", "", "to", "points", "exit_speed", "score", "color", "name"),
     path_add_saucer},
    {"orbit", ELEMENT_ORBIT, KEYS("at", "to", "radius", "", "score", "color", "name")},
    {"kickback", ELEMENT_KICKBACK,
     KEYS("at", "to", "radius", "speed", "", "score", "color", "name")},
    {"spinner", ELEMENT_SPINNER, KEYS("from", "to", "", "score", "color", "name")},
    {"standup", ELEMENT_STANDUP,
     KEYS("from", "to", "", "radius", "group", "score", "restitution", "color", "name")},
    {"door", ELEMENT_DOOR,
     KEYS("from", "to", "name", "", "radius", "score", "restitution", "color")},
    {"arrow", ELEMENT_ARROW, KEYS("from", "to", "", "shows", "seat", "color")},
    {"label", ELEMENT_LABEL, KEYS("at", "text", "", "height", "shows", "mission", "color")},
    {"line", ELEMENT_LINE, KEYS("points", "", "radius", "color", "smooth"), path_add_chain},
    {"ring", ELEMENT_RING, KEYS("at", "radius", "", "color")},
};
