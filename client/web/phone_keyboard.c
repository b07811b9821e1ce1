/* The screen during which a field of the screen below is edited with the phone's own keyboard. That
 * comes up only for a field of the page's, which therefore stands in for it. */
#include "client/app/dispatch.h"
#include "client/app/screens/layout.h"
#include "client/web/page.h"

static void open_editor(App *app, void *state)
{
    TextField *field = state;
    *field = app->ui.keyboard_field;
    page_open_editor(field->label, field->text, field->is_secret);
}

static void close_editor(App *app, void *state)
{
    (void)app;
    (void)state;
    page_close_editor();
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    const TextField *field = state;
    char typed[2048];
    EditorState editor = page_read_editor(typed, sizeof typed);
    bool fits = text_clean(field->text, field->size, typed, field->max_characters) == TEXT_OK;
    if (editor == EDITOR_ENTERED && !fits) {
        Error error;
        fail(&error, "%s: the limit is %zu characters", field->label, field->max_characters);
        toast_show_error(&app->toast, &error);
    }
    if (editor != EDITOR_OPEN) {
        screen_close(app);
    }
    if (editor == EDITOR_ENTERED && fits) {
        dispatch_to_screen(app, &(UserEvent){DEVICE_TOUCH, .command = UI_ACCEPT});
    }
}

static void lay_out(App *app, void *state)
{
    (void)state;
    ui_dim_background(&app->ui, screen_is_open(app, SCREEN_CHAT) ? 0.2f : 0.9f);
    if (ui_take(&app->ui, UI_CLICK)) {
        ui_go_back(&app->ui);
    }
}

const Screen phone_keyboard_screen = {"phone-keyboard", sizeof(TextField), lay_out,
                                      open_editor,      close_editor,      update};
