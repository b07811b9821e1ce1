/* The player's settings, and the conversion of each to and from text. */
#pragma once

#include "client/app/input/bindings.h"
#include "game/table.h"
#include "proto/carom/limits.h"
#include "proto/carom/network.h"

typedef struct PlayerSettings {
    char name[NAME_SIZE];
    int volume_percent;
    bool is_fullscreen;
    bool has_vsync;
    bool reduces_motion;
    bool rumbles;
    char table[TABLE_NAME_SIZE]; /* the table that was chosen last */
    int32_t bot_level;
    NetAddress host_address;
    bool maps_port;
    int input_delay_ticks;
    Bindings bindings;
} PlayerSettings;

typedef struct SettingText {
    char text[NAME_SIZE];
} SettingText;

PlayerSettings settings_default(void);

/* The functions below identify a setting by an index, from 0 to setting_count() - 1. */
uint32_t setting_count(void);
SettingText setting_key(uint32_t index);
SettingText setting_value(const PlayerSettings *settings, uint32_t index);

/* The comment to write above the setting in a new file, or NULL. */
const char *setting_help(uint32_t index);

/* On failure the settings are unchanged, and the error is worded to follow the setting's key. */
bool setting_parse(PlayerSettings *settings, uint32_t index, const char *value, Error *error);
