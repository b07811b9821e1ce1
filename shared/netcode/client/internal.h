/* The client, for the files that implement its public functions. */
#pragma once

#include "netcode/client/stream.h"

struct NetClient {
    ClientContext context;
    ClientConnection connection;
    ClientStream stream;
    Buffer long_message; /* the fragments so far */
    uint32_t refusals;   /* of resumes, in a row */
};
