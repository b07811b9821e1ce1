#include "client/app/state/platform.h"

#include "client/app/draw/qr_code.h"
#include "client/web/page.h"

extern const Screen phone_keyboard_screen;

static bool copy_text(const char *text, Error *error)
{
    return page_copy(text) || fail(error, "the browser does not let this page use the clipboard");
}

static InviteText link_to(const Invite *invite)
{
    InviteText link;
    page_link(invite->room, invite->fingerprint.text, link.text, sizeof link.text);
    return link;
}

const Platform platform = {
    .is_page = true,
    .screens = {[SCREEN_PHONE_KEYBOARD] = &phone_keyboard_screen},
    .ways_to_play = {{"Play online", SCREEN_ROOMS}, {"Play offline", SCREEN_PLAY}},
    .copy_text = copy_text,
    .share_link = page_share,
    .link_to = link_to,
    .has_fullscreen = page_has_fullscreen,
    .set_fullscreen = page_set_fullscreen,
    .choose_replay = page_choose_replay,
    .download = page_download,
};

void qr_code_encode(QrCode *code, const char *text)
{
    code->side = page_encode_qr(text, code->is_dark, MAX_QR_SIDE);
}
