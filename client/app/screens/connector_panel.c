#include "client/app/screens/connector_panel.h"

#include "client/app/screens/layout.h"
#include "client/app/screens/room_words.h"
#include "client/app/state/platform.h"

#include <math.h>

/* Advice to show under the error. Empty if the error gives its own. */
static const char *advice_for(NetError failure)
{
    static const char tell_operator[] = "Whoever runs the server would want to know.";
    static const char *const advice[] = {
        [NET_ERROR_VERSION] = "Whoever has the older one should update.",
        [NET_ERROR_PASSWORD] = "Whoever runs the server can tell you it.",
        [NET_ERROR_FULL] = "Try again in a while.",
        [NET_ERROR_LOST] = "Check your network, then try again.",
        [NET_ERROR_BAD_STATE] = tell_operator,
        [NET_ERROR_BAD_LEVEL] = tell_operator,
        [NET_ERROR_PROTOCOL] = tell_operator,
    };
    return failure < COUNT_OF(advice) && advice[failure] != NULL ? advice[failure] : "";
}

static void lay_out_connecting(Ui *ui, const Connector *connector)
{
    PhysVec middle = phys_scale(ui->canvas->layout_size, 0.5f);
    if (ui->is_drawing) {
        float swing = sinf((float)(clock_now_us() % SECOND_US) / SECOND_US * 6.2831853f);
        Shape ball = shape_disc(canvas_point(ui->canvas, middle.x + 50 * swing, middle.y - 90),
                                7 * ui->canvas->unit);
        canvas_glow(ui->canvas, ball, 22 * ui->canvas->unit, color_faded(theme_accent, 0.6f));
        canvas_fill(ui->canvas, ball, theme_text);
    }
    char text[INVITE_SIZE + 32];
    text_format(text, sizeof text, "%s %s",
                connector->lookup != NULL && !platform.is_page ? "Looking up" : "Connecting to",
                connector->options.invite.host);
    const ClientStatus *status = connector_status(connector);
    float width = centered_box(ui, 800, 0).w;
    ui_text(ui, middle.x, middle.y - 20, (TextStyle){26, theme_text, ALIGN_CENTER, width},
            status->is_finding ? "Finding a room" : text);
    if (status->finding.state != FINDING_ROOM) {
        Phrase why = describe_finding(status);
        ui_add(ui, centered_box(ui, 800, 60), why.text, false);
        ui_paragraph(ui, middle.x, middle.y + 24,
                     (TextStyle){18, theme_text_dim, ALIGN_CENTER, width}, why.text);
    }
    /* Cancel is a hint and not a button, so the focus stays unset for the next layout to choose. */
    float x = ui_first_hint_x(ui, wide_column(ui).x);
    ui_back_hint(ui, &x, "Cancel");
}

static void lay_out_failure(Ui *ui, Connector *connector)
{
    const ClientStatus *status = connector_status(connector);
    const Connection *connection = connector->connection;
    bool has_new_key = connection != NULL && connection->verdict == KEY_CHANGED;
    bool needs_password = status->failure == NET_ERROR_PASSWORD;
    Box row = centered_box(ui, 560, 340);
    row.h = ROW_HEIGHT;
    ui_text(ui, row.x, row.y, (TextStyle){40, needs_password ? theme_text : theme_warning},
            needs_password                                  ? "Password"
            : connection != NULL && connection->has_arrived ? "Disconnected"
                                                            : "Could not join");
    row.y += 56;
    /* The error about a changed key ends by naming a command-line flag. Replace that part. */
    Error error = ui_sentence(status->error.text);
    char *flag = has_new_key ? strstr(error.text, "use --") : NULL;
    if (flag != NULL) {
        text_copy(flag, sizeof error.text - (size_t)(flag - error.text), "trust the new key.");
    }
    ui_add(ui, row, error.text, false);
    row.y +=
        ui_paragraph(ui, row.x, row.y, (TextStyle){19, theme_text, .width = row.w}, error.text) - 8;
    lay_out_note(ui, &row, theme_text_dim, advice_for(status->failure));

    char *password = connector->options.password.text;
    TextField field = {"Password", password, MAX_PASSWORD_BYTES + 1, MAX_PASSWORD_BYTES,
                       .is_secret = true};
    bool retries = needs_password && ui_text_field(ui, ui_next_row(&row), &field);
    retries |= ui_button(ui, part_of_row(row, 0, 2),
                         has_new_key      ? "Trust the new key"
                         : needs_password ? "Join"
                                          : "Try again");
    if (has_new_key) {
        ui_prefer_next(ui);
    }
    if (ui_button(ui, part_of_row(row, 1, 2), "Back")) {
        ui_go_back(ui);
    } else if (retries) {
        connector_retry(connector, has_new_key);
    }
}

void lay_out_connector_panel(Ui *ui, Connector *connector)
{
    ui_dim_background(ui, 1);
    if (connector_has_failed(connector)) {
        lay_out_failure(ui, connector);
    } else {
        lay_out_connecting(ui, connector);
    }
}
