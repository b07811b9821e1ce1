/* The address of a web service that the server calls. */
#pragma once

#include "proto/carom/invite.h"

typedef struct Url {
    bool is_tls;
    char host[HOST_NAME_SIZE]; /* an IPv6 address has no brackets */
    uint16_t port;
    char authority[HOST_NAME_SIZE + 8]; /* for the header Host, and for the log */
    char target[1024];                  /* the path and the query, which may hold a secret */
} Url;

bool url_parse(const char *text, Url *url, Error *error);
