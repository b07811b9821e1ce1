/* What people type and paste to reach a server: HOST[:PORT], an invite,
 * carom://HOST[:PORT][/ROOM][#FINGERPRINT], or a link, http://HOST:PORT/#ROOM/FINGERPRINT. */
#pragma once

#include "proto/carom/network.h"

enum { HOST_NAME_SIZE = 254, INVITE_SIZE = 512 };

/* Of codes that are made up. No vowels, so that a code is no word, and nothing that is misread as
 * something else. */
#define ROOM_CODE_ALPHABET "BCDFGHJKLMNPQRTVWXZ23479"

typedef struct Invite {
    char host[HOST_NAME_SIZE];
    uint16_t port;
    bool has_port;              /* or it is the default */
    char room[ROOM_CODE_SIZE];  /* may be empty */
    NetFingerprint fingerprint; /* may be empty */
} Invite;

typedef struct InviteText {
    char text[INVITE_SIZE];
} InviteText;

/* Takes HOST[:PORT], or finds an invite or a link in a message: it starts at its scheme, and ends
 * at the first character that it cannot hold. */
bool invite_parse(const char *text, Invite *invite, Error *error);

/* Whether a message has a carom:// invite, or a link with a key. Other web addresses are too many.
 */
bool invite_is_in(const char *text);

/* Sets its host and its port. */
void invite_set_address(Invite *invite, NetAddress address);

InviteText invite_text(const Invite *invite);

/* The link for browsers. `page_url` is empty if the page is at the invite's own host and port. If
 * it is elsewhere, the link gets `?udp=HOST:PORT` where a native program would need that. */
InviteText invite_link(const Invite *invite, const char *page_url);

/* Checks the address of a page, and makes it end in a slash unless it names a file. */
bool page_url_parse(const char *text, char url[PAGE_URL_SIZE], Error *error);

/* Checks a code and puts it in capitals. */
bool room_code_parse(const char *text, char code[ROOM_CODE_SIZE], Error *error);

/* A code that nobody can guess: it has 55 random bits. */
void room_code_generate(char code[ROOM_CODE_SIZE]);
