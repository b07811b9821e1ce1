#include "server/daemon/json_views.h"

#include "base/memory.h"
#include "server/daemon/room_control.h"

json_t *room_as_json(const RoomInfo *room)
{
    static const char *const phases[] = {"countdown", "play", "result"};
    json_t *names = must_have(json_array());
    json_t *scores = must_have(json_array());
    for (uint32_t seat = 0; seat < room->seats; seat++) {
        json_array_append_new(names, json_pack("s?", room->names[seat]));
        json_array_append_new(scores, json_integer(room->scores[seat]));
    }
    return must_have(json_pack("{ss sb ss ss ss si so so}", "code", room->code, "private",
                               room->is_private, "mode", room->mode, "table", room->table, "phase",
                               phases[room->phase], "spectators", room->spectators, "scores",
                               scores, "players", names));
}

typedef struct RoomArray {
    json_t *rooms;
    size_t most;
} RoomArray;

static void add_public_room(void *context, const RoomInfo *room)
{
    const RoomArray *array = context;
    if (!room->is_private && json_array_size(array->rooms) < array->most) {
        json_array_append_new(array->rooms, room_as_json(room));
    }
}

json_t *public_rooms_as_json(Daemon *daemon, size_t most)
{
    RoomArray array = {must_have(json_array()), most};
    control_each_room(daemon, add_public_room, &array);
    return array.rooms;
}

static json_t *row_as_json(BoardKind kind, const BoardRow *row)
{
    return kind == BOARD_RATINGS
               ? json_pack("{ss sf sf sI}", "name", row->name, "rating", row->rating, "deviation",
                           row->deviation, "matches", (json_int_t)row->matches)
               : json_pack("{ss sI ss? sI}", "name", row->name, "score", (json_int_t)row->score,
                           "replay", row->replay[0] != '\0' ? row->replay : NULL, "achieved_at",
                           (json_int_t)row->date);
}

json_t *board_as_json(Sql *sql, const BoardQuery *query, Error *error)
{
    Board *board = must_allocate(1, sizeof *board);
    bool is_read = sql->database == NULL || board_read(sql, query, board, error);
    json_t *rows = is_read ? must_have(json_array()) : NULL;
    for (pb_size_t i = 0; is_read && i < board->rows_count; i++) {
        json_array_append_new(rows, row_as_json(query->kind, &board->rows[i]));
    }
    free(board);
    return rows;
}

json_t *json_from_database(char *text, Error *error)
{
    json_error_t cause;
    json_t *json = text != NULL ? json_loads(text, 0, &cause) : NULL;
    if (text != NULL && json == NULL) {
        fail(error, "the database has a damaged text: %s", cause.text);
    }
    free(text);
    return json;
}
