#include "game/autopilot.h"

Autopilot autopilot_start(uint32_t seed)
{
    return (Autopilot){
        .random = seed, .aim_random = ~seed, .hand = AXIS_CENTER, .input = {.axis = AXIS_CENTER}};
}

Input autopilot_decide(Autopilot *pilot, const Table *table, uint32_t seat, const View *view)
{
    BallView *noticed = pilot->seen[pilot->ticks++ % REACTION_TICKS];
    AutopilotSight sight = {table, view->balls, noticed,
                            seat < MAX_PINBALL_SEATS ? view->missions[seat].lit_shots : 0};
    for (uint32_t mover = 0; mover < table->mover_count; mover++) {
        const Element *element = mover_element(table, mover);
        if (element_serves(element, seat)) {
            table->spec.mode->autopilot(pilot, element, &sight);
        }
    }
    memcpy(noticed, view->balls, sizeof view->balls);

    for (Button button = 0; button < BUTTON_COUNT; button++) {
        input_set_button(&pilot->input, button, pilot->hold_ticks[button] > 0);
        pilot->hold_ticks[button] -= pilot->hold_ticks[button] > 0;
    }
    return pilot->input;
}
