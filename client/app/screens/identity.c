/* The screen for carrying the player's key, and so their ratings and history, between devices. */
#include "client/profile/identity.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"

#include <sodium.h>

typedef struct IdentityScreen {
    Error problem; /* why there is no key, or empty */
    bool is_shown;
    char typed[2 * IDENTITY_CODE_SIZE];
    bool has_former;
    NetKeyPair former;
} IdentityScreen;

static void open_identity(App *app, void *state)
{
    IdentityScreen *screen = state;
    *screen = (IdentityScreen){0};
    screen->has_former =
        app_claim_key(app, &screen->problem) && profile_former_key(&app->profile, &screen->former);
}

static void close_identity(App *app, void *state)
{
    (void)app;
    sodium_memzero(state, sizeof(IdentityScreen));
}

static void lay_out_own_code(App *app, IdentityScreen *screen, Box *row)
{
    Ui *ui = &app->ui;
    IdentityCode code = identity_code(&app->key);
    lay_out_note(ui, row, theme_text,
                 "Servers keep your ratings and history under a key. Enter its code on another "
                 "device, or in a browser, to be the same player there.");
    lay_out_status_note(
        ui, row, theme_warning,
        "The code is a secret, like a password. Anyone who has it can play as you.");
    Box buttons = ui_next_row(row);
    screen->is_shown ^= ui_button(ui, part_of_row(buttons, 0, 2),
                                  screen->is_shown ? "Hide the code" : "Show the code");
    if (ui_button(ui, part_of_row(buttons, 1, 2), "Copy the code") &&
        platform.copy_text(code.text, &ui->error)) {
        toast_show_info(&app->toast, "The code is on the clipboard. Send it to nobody else.");
    }
    if (screen->is_shown) {
        lay_out_status_note(ui, row, theme_accent, code.text);
    }
}

/* What an operator needs, to allow the player, reserve them a seat or make them a moderator. */
static void lay_out_public_key(App *app, Box *row)
{
    Ui *ui = &app->ui;
    NetFingerprint key = net_key_fingerprint(&app->key.public_key);
    if (ui_entry(ui, (Box){row->x, row->y + 20, row->w, ENTRY_HEIGHT}, key.text,
                 "Your public key, if an operator asks", "Copy") &&
        platform.copy_text(key.text, &ui->error)) {
        toast_show_info(&app->toast, "Your public key is on the clipboard. It is no secret.");
    }
}

static void become(App *app, IdentityScreen *screen, NetKeyPair key)
{
    Error *error = &app->ui.error;
    if (app->game != NULL && !game_is_offline(app->game)) {
        fail(error, "leave the room first, since your place in it belongs to your key");
    } else if (memcmp(&key.public_key, &app->key.public_key, sizeof key.public_key) == 0) {
        fail(error, "that is this device's own code");
    } else if (profile_replace_key(&app->profile, &app->key, &key, error)) {
        toast_show_info(&app->toast, "You now play as that identity here.");
        open_identity(app, screen);
    }
}

static void lay_out(App *app, void *state)
{
    IdentityScreen *screen = state;
    Ui *ui = &app->ui;
    lay_out_page(ui, "Your identity");
    Box row = first_column(ui);
    if (screen->problem.text[0] != '\0') {
        lay_out_note(ui, &row, theme_warning, ui_sentence(screen->problem.text).text);
        return;
    }
    lay_out_own_code(app, screen, &row);
    row.y += 20;
    next_column(ui, &row);
    TextField field = {"Code", screen->typed, sizeof screen->typed, sizeof screen->typed - 1,
                       "from your other device"};
    bool wants_it = ui_text_field(ui, ui_next_row(&row), &field);
    wants_it |= ui_button(ui, ui_next_row(&row), "Use that code here");
    NetKeyPair key;
    if (wants_it && identity_parse(screen->typed, &key, &ui->error)) {
        become(app, screen, key);
    }
    if (screen->has_former && ui_button(ui, ui_next_row(&row), "Go back to the one before")) {
        become(app, screen, screen->former);
    }
    lay_out_public_key(app, &row);
}

const Screen identity_screen = {"identity", sizeof(IdentityScreen), lay_out, open_identity,
                                close_identity};
