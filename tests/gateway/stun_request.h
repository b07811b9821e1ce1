/* A STUN binding request, as a browser sends one. */
#pragma once

#include "proto/transport/web/stun.h"

/* Writes it without its last two attributes, which stun_seal adds. */
void stun_write_request(ByteWriter *request, const char *username);
