/* The admin verbs for a fleet's game servers, on its front. */
#pragma once

#include "server/daemon/admin_request.h"

bool admin_list_servers(AdminRequest *request);

/* The one that is named, or else all that have rooms. Agones replaces them. */
bool admin_drain_servers(AdminRequest *request);
