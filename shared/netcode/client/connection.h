/* The client's line to its server: one sealed connection after another.
 *
 * After half a second of silence it dials again beside the connection that it has, and goes on with
 * whichever speaks first. So a short outage costs no handshake, and a new address no time-out. */
#pragma once

#include "netcode/client/connect.h"

/* Any may be called during line_update, and may call any other function of the line. */
typedef struct LineHandler {
    void *context;
    /* A new connection has taken over. Nothing that the last one began will be finished. */
    void (*opened)(void *context);
    void (*message)(void *context, Lane lane, Bytes plain);
    void (*failed)(void *context, Failure failure, const char *text);
} LineHandler;

typedef struct Line {
    const ClientConfig *config;
    LineHandler handler;
    Drops *drops;
    Dial dial;
    PeerId peer; /* or NO_PEER */
    Channel channel;
    char room[ROOM_CODE_SIZE]; /* the owner sets it on arrival; until then nothing is resumed */
    int64_t now_us;
    int64_t heard_us;
    int64_t redial_us; /* not before */
    bool is_lost;
    int64_t lost_us; /* since when */
    bool is_closed;
} Line;

/* The pointers are borrowed. */
void line_open(Line *line, const ClientConfig *config, LineHandler handler, Drops *drops,
               int64_t now_us);
void line_update(Line *line, int64_t now_us);

/* Ends the connection, for the line to resume after this wait. */
void line_drop(Line *line, int64_t wait_us);

/* Ends it for good. What was told is still delivered. */
void line_close(Line *line);

/* Without a connection these do nothing. */
void line_tell(Line *line, const ToServer *message);
void line_send_ticks(Line *line, Bytes plain);
