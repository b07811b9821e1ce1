/* The screen that fetches the replay that the command line names from its server, and then gives
 * way to the viewer. */
#include "client/app/screens/connector_panel.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"

static void open_download(App *app, void *state)
{
    JoinOptions options = app->arguments.options;
    options.join = (Join){.has_question = true};
    text_copy(options.join.name, sizeof options.join.name, app->settings.name);
    text_copy(options.join.question.replay, sizeof options.join.question.replay,
              app->arguments.server_replay);
    connector_start(state, &(ConnectionDef){&app->catalog, &app->profile, .key = app->key},
                    &options);
}

static void close_download(App *app, void *state)
{
    (void)app;
    connector_leave(state);
    connector_close(state);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    Connector *connector = state;
    connector_update(connector, clock_now_us());
    const AnswerBuffer *answer =
        connector->connection != NULL ? client_answer(connector->connection->client) : NULL;
    if (answer != NULL && answer->is_whole &&
        !app_show_fetched_replay(app, (Bytes){answer->data, answer->size})) {
        screen_close(app);
    }
}

static void lay_out(App *app, void *state)
{
    lay_out_connector_panel(&app->ui, state);
}

const Screen replay_download_screen = {"replay-download", sizeof(Connector), lay_out,
                                       open_download,     close_download,    update};
