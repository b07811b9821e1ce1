/* What a screen shows while its visit is connecting, or after it has failed: what is happening, and
 * what to do. */
#pragma once

#include "client/app/play/server_session.h"
#include "client/app/ui/ui.h"

void lay_out_session_panel(Ui *ui, ServerSession *session);
