/* Draws charts of the connection's last seconds, and a sentence about whose link is at fault. */
#pragma once

#include "client/app/draw/text.h"
#include "client/app/status/net_history.h"

/* It goes under the table, which must leave it this much room, in layout units. */
enum { NET_GRAPH_HEIGHT = 96 };

void net_graph_draw(Canvas *canvas, TextRenderer *text_renderer, const NetHistory *history,
                    const ClientStatus *status);
