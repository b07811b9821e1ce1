/* The colours. The seats' are told apart with any of the common kinds of colour blindness. */
#pragma once

#include "client/app/canvas.h"
#include "game/input.h"

static const Color theme_night = {8, 11, 20, 255};
static const Color theme_field = {14, 19, 35, 255};
static const Color theme_line = {96, 116, 168, 255};
static const Color theme_text = {236, 241, 252, 255};
static const Color theme_quiet = {142, 154, 186, 255};
static const Color theme_alarm = {255, 128, 112, 255};

static inline Color theme_seat(uint32_t seat)
{
    static const Color colors[MAX_SEATS] = {
        {86, 200, 255, 255}, {255, 176, 58, 255},  {52, 214, 160, 255}, {240, 132, 196, 255},
        {244, 234, 96, 255}, {132, 140, 255, 255}, {255, 112, 72, 255}, {222, 228, 240, 255},
    };
    return seat < MAX_SEATS ? colors[seat] : theme_text;
}

static inline const char *theme_mark(uint32_t seat)
{
    static const char *const marks[MAX_SEATS] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    return marks[seat % MAX_SEATS];
}
