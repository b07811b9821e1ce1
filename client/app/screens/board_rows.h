/* Puts the boards that a server sends into words. */
#pragma once

#include "client/app/screens/room_words.h"

/* As ui_entry takes them. */
typedef struct BoardRowText {
    char label[160], detail[160], aside[32];
} BoardRowText;

Phrase board_title(const Board *board);

/* What to say of a board with no rows. */
const char *board_explanation(const Board *board);

BoardRowText board_row_text(const Board *board, const BoardRow *row);
