#include "client/present/race_focus.h"

enum { MIN_FOCUS_TICKS = 8 * TICKS_PER_SECOND };

static void follow_leader(RaceFocus *focus, const Table *table, const View *view)
{
    const SeatView *seats = view->scoreboard.seats;
    focus->seat %= table->spec.seat_count;
    for (uint32_t seat = 0; seat < table->spec.seat_count; seat++) {
        bool is_gone = seats[focus->seat].occupant == OCCUPANT_NOBODY;
        bool is_due =
            view->tick - focus->chosen_at >= MIN_FOCUS_TICKS || view->tick == focus->chosen_at;
        if (seats[seat].occupant != OCCUPANT_NOBODY &&
            (is_gone || (is_due && seats[seat].score > seats[focus->seat].score))) {
            *focus = (RaceFocus){seat, view->tick};
        }
    }
}

void race_focus_update(RaceFocus *focus, const Table *table, uint32_t own_seat, Frame *frame)
{
    if (!table->spec.mode->plays_apart) {
        return;
    }
    if (own_seat == NO_SEAT) {
        follow_leader(focus, table, &frame->view);
    } else {
        focus->seat = own_seat;
    }
    uint32_t kept = 0;
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        if (cue->event.ball == NO_BALL || table_ball_seat(table, cue->event.ball) == focus->seat) {
            frame->cues[kept++] = *cue;
        }
    }
    frame->cue_count = kept;
    for (uint32_t i = 0; i < table->mover_count; i++) {
        frame->view.movers[i].angle =
            mover_element(table, i)->seat == focus->seat ? frame->view.movers[i].angle : 0;
    }
}
