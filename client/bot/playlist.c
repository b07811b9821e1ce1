#include "client/bot/playlist.h"

#include "game/mode_list.h"

#include <strings.h>

static bool parse_item(char *text, Setup *item, Error *error)
{
    char *colon = strchr(text, ':');
    if (colon != NULL) {
        *colon = '\0';
    }
    const char *mode = text_trim(text, " ");
    const char *table = colon != NULL ? text_trim(colon + 1, " ") : "";
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        if (strcasecmp(mode, mode_at(i)->name) == 0) {
            text_copy(item->mode, sizeof item->mode, mode_at(i)->name);
            return text_copy(item->table, sizeof item->table, table) ||
                   fail(error, "there is no table \"%s\"", table);
        }
    }
    return fail(
        error, "there is no mode \"%s\"; give MODE[:TABLE],... such as duel,pinball:orchard", mode);
}

bool playlist_parse(const char *text, Playlist *playlist, Error *error)
{
    char list[MAX_PLAYLIST * (MODE_NAME_SIZE + TABLE_NAME_SIZE + 2)];
    char *rest = NULL;
    bool fits = text_copy(list, sizeof list, text);
    playlist->count = 0;
    for (char *item = strtok_r(list, ",", &rest); item != NULL; item = strtok_r(NULL, ",", &rest)) {
        if (!fits || playlist->count == MAX_PLAYLIST) {
            return fail(error, "give at most %d matches", MAX_PLAYLIST);
        }
        if (!parse_item(item, &playlist->items[playlist->count++], error)) {
            return false;
        }
    }
    return playlist->count > 0 || fail(error, "give at least one mode");
}

/* An item with no table means its mode's first. NULL if the server has no such table. */
static const TableName *table_of(const Setup *item, const ClientStatus *status)
{
    for (uint32_t i = 0; i < status->table_count; i++) {
        const TableName *table = &status->tables[i];
        if (strcmp(table->mode, item->mode) == 0 && table_name_matches(table->name, item->table)) {
            return table;
        }
    }
    return NULL;
}

bool playlist_check(const Playlist *playlist, const ClientStatus *status, Error *error)
{
    for (const Setup *item = playlist->items; item < playlist->items + playlist->count; item++) {
        if (table_of(item, status) == NULL) {
            return fail(error, "--then: the server has no such table for %s: %s", item->mode,
                        item->table);
        }
    }
    return true;
}

bool playlist_follow(const Playlist *playlist, size_t played, Client *client)
{
    const ClientStatus *status = client_status(client);
    const Roster *roster = &status->roster;
    if (!status_is_between_matches(status)) {
        return false;
    }
    bool is_due = status_is_host(status) && played >= 1 && played <= playlist->count;
    const TableName *next = is_due ? table_of(&playlist->items[played - 1], status) : NULL;
    if (next != NULL && strcmp(next->name, roster->setup.table) != 0) {
        Setup setup = playlist->items[played - 1];
        setup.bot_count = roster->setup.bot_count;
        setup.bot_level = roster->setup.bot_level;
        setup.score_limit = roster->setup.score_limit;
        return client_command(client, COMMAND(setup, setup));
    }
    return roster->own.wants_seat && !roster->own.is_ready &&
           client_command(client, COMMAND(ready, true));
}
