/* The game's colours. The seats' colours stay distinct under the common kinds of colour
 * blindness. */
#pragma once

#include "client/app/draw/canvas.h"
#include "game/input.h"

static const Color theme_background = {7, 9, 18, 255};
static const Color theme_field = {13, 18, 35, 255};
static const Color theme_panel = {22, 29, 53, 255};
static const Color theme_line = {104, 128, 196, 255};
static const Color theme_text = {236, 241, 252, 255};
static const Color theme_text_dim = {146, 159, 194, 255};
static const Color theme_accent = {86, 200, 255, 255};
static const Color theme_gold = {255, 214, 92, 255};
static const Color theme_warning = {255, 128, 112, 255};

static inline Color theme_seat(uint32_t seat)
{
    static const Color colors[MAX_SEATS] = {
        {86, 200, 255, 255}, {255, 176, 58, 255},  {52, 214, 160, 255}, {240, 132, 196, 255},
        {244, 234, 96, 255}, {132, 140, 255, 255}, {255, 112, 72, 255}, {222, 228, 240, 255},
    };
    return seat < MAX_SEATS ? colors[seat] : theme_text;
}
