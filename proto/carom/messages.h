/* Carom's messages and stored records: protobuf, with every field bounded and nothing allocated. */
#pragma once

#include "base/protobuf.h"
#include "proto/carom/limits.h"

#include "carom.pb.h"
#include "fleet.pb.h"
#include "stored.pb.h"

_Static_assert(Join_size <= NET_MAX_REQUEST_SIZE, "too large for a join");
_Static_assert(ToServer_size <= NET_MAX_CLIENT_MESSAGE_SIZE, "too large for a client to send");
