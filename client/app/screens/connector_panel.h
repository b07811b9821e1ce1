/* The panel that a screen shows while its server connector is connecting or after it has failed. */
#pragma once

#include "client/app/play/connector.h"
#include "client/app/ui/ui.h"

void lay_out_connector_panel(Ui *ui, Connector *connector);
