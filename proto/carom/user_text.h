/* Checks and cleans the text that people type for others to read. */
#pragma once

#include "proto/carom/network.h"

/* A player's or a server's name. It may come out empty. */
bool name_parse(const char *text, char name[NAME_SIZE], Error *error);

/* A line of chat. An empty one is an error. */
bool chat_parse(const char *text, char line[CHAT_SIZE], Error *error);
