/* A body's record in a snapshot, which may have any alignment. A ball's is a BallRecord, and any
 * other is the Body itself. The first byte tells which. */
#pragma once

#include "state.h"

#include <string.h>

static inline bool record_is_ball(const uint8_t *record)
{
    return record[0] % (1 << RECORD_TYPE_BITS) == PHYS_DYNAMIC;
}

static inline size_t ball_record_size(uint8_t escape_tries)
{
    return sizeof(BallRecord) + (escape_tries > 0 ? sizeof(PhysVec) : 0);
}

/* It reads only within the size of a BallRecord. */
static inline size_t record_size(const uint8_t *record)
{
    return record_is_ball(record) ? ball_record_size(record[offsetof(BallRecord, escape_tries)])
                                  : sizeof(Body);
}

static inline size_t record_size_of(const Body *body)
{
    return body->type == PHYS_DYNAMIC ? ball_record_size(body->escape_tries) : sizeof(Body);
}

_Static_assert(offsetof(BallRecord, radius) == offsetof(Body, shape),
               "a Body and a BallRecord start with the same fields");

/* These two return the record's size. */
static inline size_t record_write(uint8_t *record, const Body *body)
{
    if (body->type != PHYS_DYNAMIC) {
        memcpy(record, body, sizeof *body);
        return sizeof *body;
    }
    const PhysSurface *surface = &body->surface;
    /* Field by field, since a BallRecord that is built first and then copied is slower. */
    memcpy(record, body, offsetof(BallRecord, radius));
    record[0] = (uint8_t)(PHYS_DYNAMIC | surface->flags << RECORD_TYPE_BITS);
    memcpy(record + offsetof(BallRecord, radius), &body->shape.radius, sizeof(float));
    memcpy(record + offsetof(BallRecord, restitution), &surface->restitution, sizeof(float));
    memcpy(record + offsetof(BallRecord, friction), &surface->friction, sizeof(float));
    memcpy(record + offsetof(BallRecord, entity), &surface->entity, sizeof(uint32_t));
    memcpy(record + offsetof(BallRecord, layers), &surface->layers, sizeof(uint16_t));
    memcpy(record + offsetof(BallRecord, ignores), &surface->ignores, sizeof(uint16_t));
    memcpy(record + offsetof(BallRecord, id), &body->id, sizeof(uint32_t));
    if (body->escape_tries > 0) {
        memcpy(record + sizeof(BallRecord), &body->wedge_position, sizeof(PhysVec));
    }
    return ball_record_size(body->escape_tries);
}

static inline size_t record_read(const uint8_t *record, Body *body)
{
    if (!record_is_ball(record)) {
        memcpy(body, record, sizeof *body);
        return sizeof *body;
    }
    BallRecord ball;
    memcpy(&ball, record, sizeof ball);
    *body = (Body){
        .shape = {.axis = {1, 0}, .radius = ball.radius},
        .surface = {.restitution = ball.restitution,
                    .friction = ball.friction,
                    .entity = ball.entity,
                    .flags = ball.type_and_flags >> RECORD_TYPE_BITS,
                    .layers = ball.layers,
                    .ignores = ball.ignores},
        .id = ball.id,
    };
    memcpy(body, record, offsetof(BallRecord, radius));
    body->type = PHYS_DYNAMIC;
    if (ball.escape_tries > 0) {
        memcpy(&body->wedge_position, record + sizeof ball, sizeof(PhysVec));
    }
    return ball_record_size(ball.escape_tries);
}
