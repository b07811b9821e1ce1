/* Reads the settings, the password and the tables again, for `admin reload` and SIGHUP. */
#pragma once

#include "server/daemon/admin_request.h"

/* Applies all that can change while the server runs or, if anything is wrong, nothing. It logs the
 * outcome too. */
bool admin_reload(Admin *admin, Error *outcome);
