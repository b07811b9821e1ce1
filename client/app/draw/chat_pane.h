/* The latest lines of chat, over the bottom left of the match. */
#pragma once

#include "client/app/draw/type.h"
#include "client/app/play/chat_log.h"

/* On the page: where its lines end, and how wide they are. */
static const Box chat_pane_foot = {16, 614, 460, 0};

/* Lines fade with age, and only a few are shown, unless it is open. */
void chat_pane_draw(Canvas *canvas, Type *type, const ChatLog *log, int64_t now_us, bool is_open);
