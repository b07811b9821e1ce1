/* Prints a bot's statistics when it exits, as one line on stdout. */
#pragma once

#include "client/bot/bot.h"

void summary_print_json(const Bot *bot);
void summary_print_text(const Bot *bot);
