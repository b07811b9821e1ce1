/* The panel that a screen shows while its server session is connecting or after it has failed. */
#pragma once

#include "client/app/play/server_session.h"
#include "client/app/ui/ui.h"

void lay_out_session_panel(Ui *ui, ServerSession *session);
