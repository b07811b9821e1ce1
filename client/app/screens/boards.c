/* The screen with a server's leaderboards and high scores, and the player's history and rivals
 * there. It asks over a connection of its own, so it works in a room and outside one. */
#include "base/memory.h"
#include "client/app/screens/board_rows.h"
#include "client/app/screens/connector_panel.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"

typedef struct BoardsScreen {
    Connector connector;
    bool is_asking;
    Board *boards; /* owned; NULL until they have come */
    uint32_t count, chosen, first;
} BoardsScreen;

/* For a replay, or with an empty name for the boards. */
static void ask(App *app, BoardsScreen *screen, const char *replay)
{
    const Connector *server = app->asked_server;
    JoinOptions options = server->options;
    options.join = (Join){.has_question = true};
    text_copy(options.join.name, sizeof options.join.name, app->settings.name);
    text_copy(options.join.question.replay, sizeof options.join.question.replay, replay);
    connector_close(&screen->connector);
    connector_start(&screen->connector,
                    &(ConnectionDef){&app->catalog, &app->profile, .key = server->def.key},
                    &options);
    screen->is_asking = true;
}

static void open_boards(App *app, void *state)
{
    ask(app, state, "");
}

static void close_boards(App *app, void *state)
{
    (void)app;
    BoardsScreen *screen = state;
    connector_leave(&screen->connector);
    connector_close(&screen->connector);
    free(screen->boards);
}

/* It opens on the ratings or the high scores of what is being played, or was chosen last. */
static void read_boards(const App *app, BoardsScreen *screen, Bytes answer)
{
    const Table *table = app->game != NULL ? game_status(app->game)->table : chosen_table(app);
    screen->boards = must_grow(NULL, 0, sizeof(Board));
    while (screen->count < 2 * MAX_CATALOG_TABLES &&
           answer_next_board(&answer, &screen->boards[screen->count])) {
        const char *subject = screen->boards[screen->count].subject;
        if (strcmp(subject, table->spec.mode->name) == 0 ||
            strcmp(subject, table->spec.name) == 0) {
            screen->chosen = screen->count;
        }
        screen->boards = must_grow(screen->boards, ++screen->count, sizeof(Board));
    }
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    BoardsScreen *screen = state;
    connector_update(&screen->connector, clock_now_us());
    const Connection *connection = screen->connector.connection;
    const AnswerBuffer *answer = connection != NULL ? client_answer(connection->client) : NULL;
    bool has_failed = screen->boards != NULL && connector_has_failed(&screen->connector);
    if (!screen->is_asking || !(has_failed || (answer != NULL && answer->is_whole))) {
        return;
    }
    screen->is_asking = false;
    if (has_failed) {
        toast_show_error(&app->toast, &connector_status(&screen->connector)->error);
    } else if (screen->boards == NULL) {
        read_boards(app, screen, (Bytes){answer->data, answer->size});
    } else {
        app_show_fetched_replay(app, (Bytes){answer->data, answer->size});
    }
}

static void lay_out_rows(App *app, BoardsScreen *screen, Box row)
{
    Ui *ui = &app->ui;
    const Board *board = &screen->boards[screen->chosen];
    if (board->rows_count == 0) {
        lay_out_note(ui, &row, theme_text_dim, board_explanation(board));
    }
    row.h = ENTRY_HEIGHT;
    uint32_t end =
        ui_list(ui, (List){row, board->rows_count, rows_that_fit(ui, row, 0), 1}, &screen->first);
    for (const BoardRow *each = board->rows + screen->first; each < board->rows + end; each++) {
        BoardRowText text = board_row_text(board, each);
        bool is_fetching =
            screen->is_asking &&
            strcmp(each->replay, screen->connector.options.join.question.replay) == 0;
        if (!ui_entry(ui, ui_next_row(&row), text.label,
                      is_fetching ? "Fetching the replay…" : text.detail, text.aside) ||
            screen->is_asking) {
            continue;
        }
        if (each->replay[0] != '\0') {
            ask(app, screen, each->replay);
        } else if (board->kind == BOARD_HIGH_SCORES || board->kind == BOARD_HISTORY) {
            fail(&ui->error, "the server does not have that replay");
        }
    }
}

static void lay_out(App *app, void *state)
{
    BoardsScreen *screen = state;
    Ui *ui = &app->ui;
    if (screen->boards == NULL) {
        lay_out_connector_panel(ui, &screen->connector);
        return;
    }
    lay_out_page(ui, "Leaderboards");
    if (screen->count == 0) {
        return;
    }
    Box row = wide_column(ui);
    int step = ui_choice(ui, ui_next_row(&row), "Board",
                         board_title(&screen->boards[screen->chosen]).text, true);
    if (step != 0) {
        screen->chosen = (screen->chosen + screen->count + (uint32_t)step) % screen->count;
        screen->first = 0;
    }
    lay_out_rows(app, screen, row);
}

const Screen boards_screen = {"boards", sizeof(BoardsScreen), lay_out, open_boards, close_boards,
                              update,   .covers_game = true};
