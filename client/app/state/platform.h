/* What differs between the desktop program and the page. Each of client/app/desktop and client/web
 * defines `platform`, and also the functions of draw/font.h, draw/qr_code.h, play/lookup.h and
 * play/score_store.h. */
#pragma once

#include "client/app/state/screen.h"
#include "proto/carom/invite.h"

typedef struct TitleEntry {
    const char *label;
    ScreenId screen;
} TitleEntry;

/* Any function may be NULL, except `copy_text`. */
typedef struct Platform {
    /* In a browser, the program cannot quit or block, and the function keys are the browser's. */
    bool is_page;
    const Screen *screens[SCREEN_COUNT]; /* those that only it has */
    TitleEntry ways_to_play[3];          /* the title's first entries; the unused are zeros */

    /* Puts the text on the clipboard. */
    bool (*copy_text)(const char *text, Error *error);
    /* Offers a link to the device's other apps. Returns false if there is no such thing. */
    bool (*share_link)(const char *link);
    /* The link to a room, if that is not what invite_link makes of the server's address. */
    InviteText (*link_to)(const Invite *invite);

    /* Where SDL does not do it. The first says whether it can be done. */
    bool (*has_fullscreen)(void);
    void (*set_fullscreen)(bool is_fullscreen);

    /* Where the player cannot reach the profile's folder: lets them choose a replay to watch, and
     * gives them a file. */
    void (*choose_replay)(void);
    void (*download)(const char *path);
} Platform;

extern const Platform platform;
