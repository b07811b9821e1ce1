/* The admin verbs for reserved rooms. */
#pragma once

#include "server/daemon/admin_request.h"

bool admin_open_room(AdminRequest *request);
bool admin_close_room(AdminRequest *request);
bool admin_list_reservations(AdminRequest *request);

/* Ends the reservations whose time is up. */
void admin_expire_reservations(Admin *admin);
