/* Draws the latest lines of chat, placed so that they hide no paddle. */
#pragma once

#include "client/app/draw/scene.h"
#include "client/app/status/chat_log.h"

/* The bottom edge of the open chat pane, in layout units. The quick chat and the field are below.
 */
Box chat_pane_foot(const Canvas *canvas);

/* Unless the pane is open, only a few lines are shown, and they fade with age. */
void chat_pane_draw(const Scene *scene, const ChatLog *log, int64_t now_us, bool is_open);

/* As many of the latest lines as fit an area of the layout, from its bottom up. */
void chat_pane_draw_in(const Scene *scene, const ChatLog *log, Box area);
