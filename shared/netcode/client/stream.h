/* The client's end of the server's streams: a snapshot, then the inputs played since.
 *
 * A stream begins with its snapshot's first block. From then on its inputs are kept and
 * acknowledged, so a large snapshot can take its time. If it is a repair, play goes on meanwhile;
 * otherwise the session is frozen until the last block.
 *
 * A function that returns false has filled in the context's failure, and the client must end. */
#pragma once

#include "netcode/client/connection.h"
#include "netcode/client/session.h"
#include "netcode/client/snapshot_receiver.h"

/* Set the first three members, and the rest to zeros. */
typedef struct ClientStream {
    ClientContext *context;
    ClientConnection *connection;
    int64_t created_us;

    Session *session;         /* owned; NULL until the first snapshot is whole */
    WireSnapshot last_loaded; /* the header of that session's latest snapshot */
    InputHistory history;

    /* Of the present channel. */
    SnapshotReceiver receiver;
    bool has_begun;  /* the first block of some snapshot has arrived */
    uint8_t number;  /* of the latest stream that has begun */
    bool has_loaded; /* the whole of some snapshot has arrived */

    /* Of the stream whose snapshot is on its way. */
    bool is_loading;
    int64_t loading_since_us; /* with the snapshots that this one has replaced */
    SessionSnapshot pending;  /* all but its state */
    uint32_t reported_bytes;  /* in the last WireProgress */

    int64_t inputs_sent_us;
    int64_t acknowledged_us; /* when a packet last acknowledged a new tick */
    NetTick acknowledged;    /* in that packet */
    bool owes_input;         /* one has been decided on since */
    bool owes_repeat;        /* of that packet */
    bool has_asked_for_repair;
} ClientStream;

void client_stream_release(ClientStream *stream);

/* A new channel has taken over, whose server knows nothing of the inputs sent so far. */
void client_stream_reconnect(ClientStream *stream);

bool client_stream_receive_header(ClientStream *stream, const WireSnapshot *header);
bool client_stream_receive_block(ClientStream *stream, Bytes block);
bool client_stream_receive_ticks(ClientStream *stream, Bytes plain);

/* Plays the ticks that are due, and sends the inputs and any request for a repair. */
bool client_stream_update(ClientStream *stream);
