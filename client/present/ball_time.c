#include "client/present/ball_time.h"

#include "base/scalar.h"
#include "game/mode.h"

#include <math.h>

/* Of a ball's time against real time. A plan keeps between the first two. */
static const double least_rate = 0.7;
static const double most_planned_rate = 1.4;

enum {
    /* The paths reach this many times the lag ahead, which is enough to make it up at 1.25. */
    LAGS_AHEAD = 4,
    /* A ball that leaves a rival's reach this soon after a hit is beyond that rival's control. */
    DEPARTURE_TICKS = 12,
};

/* The path ahead of where a ball was last drawn, up to the player's reach if it comes there. */
typedef struct Course {
    const BallPaths *paths;
    uint32_t ball;
    Tick first;      /* of its first point */
    double to_first; /* in ticks, from where the ball was drawn */
    uint32_t length;
    bool ends_in_reach;
    double lag; /* of the ball, in the last frame */
} Course;

/* What a course asks of this frame. */
typedef struct Plan {
    double rate;
    bool awaits_rival; /* the ball stops at the confirmed tick, unless it is already past it */
} Plan;

bool ball_time_needs_paths(const DrawClock *clock)
{
    const Viewpoint *viewpoint = &clock->viewpoint;
    return viewpoint->seat != NO_SEAT && viewpoint->rivals != 0 && viewpoint->turn == NO_SEAT &&
           !viewpoint->table->spec.mode->plays_apart;
}

void ball_time_trace(const DrawClock *clock, ViewHistory *history, BallPaths *paths)
{
    ball_paths_update(
        paths, history, &clock->viewpoint, (uint32_t)fmin(clock->lag + 2, MAX_LAG_TICKS),
        (uint32_t)fmin(LAGS_AHEAD * clock->usual_lag + 4, PATH_TICKS - VIEW_HISTORY_TICKS));
}

static const PathPoint *point_at(const Course *course, Tick tick)
{
    return ball_paths_at(course->paths, course->ball, tick);
}

/* It also ends where the ball leaves play, since a serve starts afresh. */
static Course course_from(const DrawClock *clock, const ViewHistory *history,
                          const BallPaths *paths, uint32_t ball, DrawTime before)
{
    TickTime at = view_history_tick_time(history, before);
    Tick first = tick_is_before(at.tick, paths->first) ? paths->first : at.tick + 1;
    Course course = {paths, ball, first, ticks_between(at.tick, first) - (double)at.fraction,
                     .lag = clock->present - clock->elapsed_ticks - before};
    uint32_t id = 0;
    for (Tick tick = first; tick_is_before(tick, paths->end) && !course.ends_in_reach; tick++) {
        const PathPoint *point = point_at(&course, tick);
        if (id != 0 && point->id != id) {
            break;
        }
        id = point->id;
        course.ends_in_reach = point->remoteness == 0;
        course.length++;
    }
    return course;
}

/* The even rate at which the ball comes to a point of its course with this lag. */
static double rate_to(const Course *course, uint32_t index, double lag)
{
    double ticks = course->to_first + index;
    return ticks / fmax(ticks + lag - course->lag, 1e-3);
}

static bool was_just_hit(const Course *course, Tick tick)
{
    Tick earlier = tick - DEPARTURE_TICKS;
    earlier = tick_is_before(earlier, course->paths->first) ? course->paths->first : earlier;
    return point_at(course, earlier)->hits != point_at(course, tick)->hits;
}

static bool is_departing(const Course *course, Tick tick)
{
    uint32_t hits = point_at(course, tick)->hits;
    Tick end = tick + (Tick)min_int(DEPARTURE_TICKS, course->first + course->length - tick);
    Tick outside = tick;
    while (outside != end && point_at(course, outside)->remoteness == 1) {
        outside++;
    }
    return outside != end && point_at(course, outside)->hits == hits && was_just_hit(course, tick);
}

/* The rate is the one that ends the course with the lag of its last place, or else the fastest that
 * brings the ball to no rival too early. A rival gets only as much lag as can be made up before the
 * ball is within the player's reach. */
static Plan plan_course(const DrawClock *clock, const Course *course)
{
    uint32_t last = course->length - 1;
    float last_remoteness = point_at(course, course->first + last)->remoteness;
    Plan plan = {rate_to(course, last, clock->usual_lag * (double)last_remoteness)};
    for (uint32_t i = 0; i < course->length; i++) {
        Tick tick = course->first + i;
        if (point_at(course, tick)->remoteness == 1 && !is_departing(course, tick)) {
            double affordable =
                course->ends_in_reach ? (last - i) * (1 - 1 / most_planned_rate) : MAX_LAG_TICKS;
            plan.rate = fmin(plan.rate, rate_to(course, i, fmin(clock->usual_lag, affordable)));
            plan.awaits_rival |= i == 0 && affordable >= clock->usual_lag - 1;
        }
    }
    return plan;
}

/* A ball that is not in play could come anywhere. */
static float remoteness_of(const DrawClock *clock, uint32_t index, const BallView *ball)
{
    PhysVec middle = phys_scale(clock->viewpoint.table->spec.size, 0.5f);
    return ball_remoteness(&clock->viewpoint, index, ball->id != 0 ? ball->position : middle);
}

/* With no course, the ball heads for the time of its place. */
static Plan plan_for_place(const DrawClock *clock, float remoteness, DrawTime before)
{
    double rate = (draw_time_at(clock, remoteness) - before) / fmax(clock->elapsed_ticks, 1e-3);
    return (Plan){fmin(rate, most_planned_rate), remoteness == 1};
}

DrawTime ball_time(const DrawClock *clock, ViewHistory *history, const BallPaths *paths,
                   uint32_t ball, DrawTime before)
{
    BallView drawn = view_history_ball(history, ball, before);
    float remoteness = remoteness_of(clock, ball, &drawn);
    if (remoteness == 0) {
        return clock->present;
    }
    Course course = paths != NULL ? course_from(clock, history, paths, ball, before) : (Course){0};
    Plan plan =
        course.length > 0 ? plan_course(clock, &course) : plan_for_place(clock, remoteness, before);
    /* Nobody can tell how fast time passes for a ball at rest. */
    double least = phys_length(drawn.velocity) > 1 ? least_rate : 0;
    DrawTime time = before + fmin(fmax(plan.rate, least), MAX_BALL_RATE) * clock->elapsed_ticks;
    if (plan.awaits_rival && before < clock->confirmed + 1) {
        time = fmin(time, fmax(before, clock->confirmed + 0.99));
    }
    time = fmin(fmax(time, clock->present - MAX_LAG_TICKS), clock->present);

    BallView next = view_history_ball(history, ball, time);
    if (next.id != drawn.id) {
        time = fmax(time, draw_time_at(clock, remoteness_of(clock, ball, &next)));
        next = view_history_ball(history, ball, time);
    }
    return remoteness_of(clock, ball, &next) == 0 ? clock->present : time;
}
