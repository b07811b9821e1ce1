#include "client/app/config/settings.h"

#include "base/scalar.h"
#include "client/online/client.h"
#include "client/profile/join_options.h"
#include "proto/carom/user_text.h"

#include <stddef.h>

typedef enum SettingKind {
    SETTING_NAME,
    SETTING_NUMBER,
    SETTING_FLAG,
    SETTING_TABLE,
    SETTING_BOT,
    SETTING_ADDRESS
} SettingKind;

typedef struct SettingRow {
    const char *key;
    SettingKind kind;
    size_t offset;
    const char *help;
    int most; /* of a number, which is at least 0 */
} SettingRow;

/* A setting's index is its row here. The key bindings take the indexes after the last row. */
static const SettingRow rows[] = {
    {"name", SETTING_NAME, offsetof(PlayerSettings, name), "What others see, up to 24 characters"},
    {"volume", SETTING_NUMBER, offsetof(PlayerSettings, volume_percent), "0 to 100", 100},
    {"fullscreen", SETTING_FLAG, offsetof(PlayerSettings, is_fullscreen),
     "These four are true or false"},
    {"vsync", SETTING_FLAG, offsetof(PlayerSettings, has_vsync)},
    {"reduce-motion", SETTING_FLAG, offsetof(PlayerSettings, reduces_motion)},
    {"rumble", SETTING_FLAG, offsetof(PlayerSettings, rumbles)},
    {"table", SETTING_TABLE, offsetof(PlayerSettings, table), "What was last chosen to play"},
    {"bot", SETTING_BOT, offsetof(PlayerSettings, bot_level)},
    {"host-address", SETTING_ADDRESS, offsetof(PlayerSettings, host_address),
     "Where a game that you host listens; 0.0.0.0 is all of this machine's addresses"},
    {"map-port", SETTING_FLAG, offsetof(PlayerSettings, maps_port),
     "Whether a game that you host asks the router to open its port"},
    {"input-delay", SETTING_NUMBER, offsetof(PlayerSettings, input_delay_ticks),
     "Ticks, 0 to 4, that your controls wait online, for a ball that keeps its speed better",
     MAX_INPUT_DELAY_TICKS},
};

PlayerSettings settings_default(void)
{
    return (PlayerSettings){
        .volume_percent = 40,
        .has_vsync = true,
        .rumbles = true,
        .table = "classic",
        .host_address = net_address_ipv4(HOST_ANY, DEFAULT_PORT),
        .maps_port = true,
        .bindings = default_bindings,
    };
}

uint32_t setting_count(void)
{
    return (uint32_t)COUNT_OF(rows) + (uint32_t)CONTROL_COUNT * SLOT_COUNT;
}

static Control control_at(uint32_t index)
{
    return (Control)((index - COUNT_OF(rows)) / SLOT_COUNT);
}

static BindingSlot slot_at(uint32_t index)
{
    return (BindingSlot)((index - COUNT_OF(rows)) % SLOT_COUNT);
}

SettingText setting_key(uint32_t index)
{
    static const char *const slots[SLOT_COUNT] = {"key-1", "key-2", "key-3", "pad"};
    SettingText key;
    if (index < COUNT_OF(rows)) {
        text_copy(key.text, sizeof key.text, rows[index].key);
    } else {
        text_format(key.text, sizeof key.text, "%s-%s", control_id(control_at(index)),
                    slots[slot_at(index)]);
    }
    return key;
}

const char *setting_help(uint32_t index)
{
    if (index == COUNT_OF(rows)) {
        return "Keys go by their place, and are named as on a US keyboard";
    }
    return index < COUNT_OF(rows) ? rows[index].help : NULL;
}

SettingText setting_value(const PlayerSettings *settings, uint32_t index)
{
    SettingText value;
    char *out = value.text;
    size_t size = sizeof value.text;
    if (index >= COUNT_OF(rows)) {
        BindingSlot slot = slot_at(index);
        text_copy(out, size,
                  binding_id(slot, settings->bindings.codes[control_at(index)][slot]).text);
        return value;
    }
    const void *field = (const char *)settings + rows[index].offset;
    SettingKind kind = rows[index].kind;
    if (kind == SETTING_NUMBER) {
        text_format(out, size, "%d", *(const int *)field);
    } else if (kind == SETTING_FLAG) {
        text_copy(out, size, *(const bool *)field ? "true" : "false");
    } else if (kind == SETTING_BOT) {
        text_copy(out, size, bot_level_name(*(const int32_t *)field));
    } else if (kind == SETTING_ADDRESS) {
        text_copy(out, size, net_address_text(*(const NetAddress *)field).text);
    } else {
        text_clean(out, size, field, size);
    }
    return value;
}

static bool parse_ipv4(const char *text, NetAddress *address)
{
    return strchr(text, ':') == strrchr(text, ':') &&
           net_address_parse(text, DEFAULT_PORT, address);
}

static bool parse_row(const SettingRow *row, void *field, const char *value, Error *error)
{
    int64_t number = 0;
    switch (row->kind) {
    case SETTING_NAME:
        return name_parse(value, field, error) || fail(error, "is no good: %s", error->text);
    case SETTING_NUMBER:
        if (!text_to_integer(value, &number) || number < 0 || number > row->most) {
            return fail(error, "needs a whole number from 0 to %d, not \"%s\"", row->most, value);
        }
        *(int *)field = (int)number;
        return true;
    case SETTING_FLAG:
        return text_to_flag(value, field) || fail(error, "is true or false, not \"%s\"", value);
    case SETTING_BOT:
        return bot_level_parse(value, field, error);
    case SETTING_ADDRESS:
        return parse_ipv4(value, field) ||
               fail(error, "is like 0.0.0.0:%d, not \"%s\"", DEFAULT_PORT, value);
    default:
        return text_copy(field, TABLE_NAME_SIZE, value) ||
               fail(error, "is too long for a table's name");
    }
}

bool setting_parse(PlayerSettings *settings, uint32_t index, const char *value, Error *error)
{
    PlayerSettings changed = *settings;
    bool is_good = false;
    if (index < COUNT_OF(rows)) {
        is_good = parse_row(&rows[index], (char *)&changed + rows[index].offset, value, error);
    } else {
        BindingSlot slot = slot_at(index);
        is_good = binding_parse(slot, value, &changed.bindings.codes[control_at(index)][slot]) ||
                  fail(error, "needs a %s that can be bound, or none, not \"%s\"",
                       slot == SLOT_PAD ? "button" : "key", value);
    }
    *settings = is_good ? changed : *settings;
    return is_good;
}
