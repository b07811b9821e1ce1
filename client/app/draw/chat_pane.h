/* The latest lines of chat, where they hide no paddle. */
#pragma once

#include "client/app/draw/scene.h"
#include "client/app/status/chat_log.h"

/* On the page: where the lines of an open pane end, and how wide they are. */
static const Box chat_pane_foot = {250, 614, 460, 0};

/* Lines fade with age, and only a few are shown, unless it is open. */
void chat_pane_draw(const Scene *scene, const ChatLog *log, int64_t now_us, bool is_open);
