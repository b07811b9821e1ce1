#include "proto/carom/invite.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static const char scheme[] = "carom://";

bool room_code_parse(const char *text, char code[ROOM_CODE_SIZE], Error *error)
{
    size_t length = strlen(text);
    if (length < MIN_ROOM_CODE || length > MAX_ROOM_CODE ||
        strspn(text, LETTERS_AND_DIGITS) != length) {
        return fail(error, "a room code is %d to %d letters and digits, which \"%s\" is not",
                    MIN_ROOM_CODE, MAX_ROOM_CODE, text);
    }
    for (size_t i = 0; i <= length; i++) {
        code[i] = (char)toupper((unsigned char)text[i]);
    }
    return true;
}

void room_code_generate(char code[ROOM_CODE_SIZE])
{
    for (int i = 0; i < MAX_ROOM_CODE; i++) {
        code[i] = ROOM_CODE_ALPHABET[randombytes_uniform(sizeof ROOM_CODE_ALPHABET - 1)];
    }
    code[MAX_ROOM_CODE] = '\0';
}

/* Ends the text at the first `mark`, and returns what followed it or NULL. */
static char *split_at(char *text, char mark)
{
    char *found = strchr(text, mark);
    if (found == NULL) {
        return NULL;
    }
    *found = '\0';
    return found + 1;
}

/* Chat programs and word processors make quotes curly and spaces unbreakable. */
static void blank_out_typography(char *text)
{
    static const char *const marks[] = {"\u2018", "\u2019", "\u201C", "\u201D", "\u00A0"};
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        for (char *found = text; (found = strstr(found, marks[i])) != NULL;) {
            memset(found, ' ', strlen(marks[i]));
        }
    }
}

static bool parse_endpoint(char *text, Invite *invite, Error *error)
{
    if (text[0] == '[' || strchr(text, ':') != strrchr(text, ':')) {
        return fail(error, "%s is an IPv6 address, and ENet is IPv4 only", text);
    }
    const char *port_text = split_at(text, ':');
    int64_t port = DEFAULT_PORT;
    if (port_text != NULL &&
        (!text_to_integer(port_text, &port) || port < 1 || port > UINT16_MAX)) {
        return fail(error, "a port is a number from 1 to 65535, which \"%s\" is not", port_text);
    }
    invite->port = (uint16_t)port;
    invite->has_port = port_text != NULL;
    if (text[0] == '\0' || strspn(text, LETTERS_AND_DIGITS ".-_") != strlen(text) ||
        !text_copy(invite->host, sizeof invite->host, text)) {
        return fail(error, "\"%s\" is not a host's name or address", text);
    }
    for (char *c = invite->host; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return true;
}

static bool parse_fingerprint(const char *text, Invite *invite, Error *error)
{
    return net_fingerprint_parse(text, &invite->fingerprint) ||
           fail(error, "the key after the # should be %d letters and digits; was the invite cut?",
                NET_FINGERPRINT_LENGTH);
}

/* What follows the prefix, or NULL if the text does not start with it. */
static char *after(const char *prefix, char *text)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static char *after_web_scheme(char *text)
{
    char *rest = after("http://", text);
    return rest != NULL ? rest : after("https://", text);
}

/* HOST[:PORT][/PATH][?QUERY][#ROOM/FINGERPRINT]. A link with no port is through a proxy, which says
 * nothing of the game's own port. */
static bool parse_link(char *text, Invite *invite, Error *error)
{
    char *room = split_at(text, '#');
    char *key = room != NULL ? split_at(room, '/') : NULL;
    char *endpoint = text;
    for (char *field = split_at(text, '?'), *next; field != NULL; field = next) {
        next = split_at(field, '&');
        endpoint = after("udp=", field) != NULL ? after("udp=", field) : endpoint;
    }
    split_at(endpoint, '/');
    return parse_endpoint(endpoint, invite, error) &&
           (room == NULL || room[0] == '\0' || room_code_parse(room, invite->room, error)) &&
           (key == NULL || key[0] == '\0' || parse_fingerprint(text_trim(key, "/"), invite, error));
}

static const char *find_prefix(const char *text, const char *prefix)
{
    while (*text != '\0' && strncasecmp(text, prefix, strlen(prefix)) != 0) {
        text++;
    }
    return *text != '\0' ? text : NULL;
}

/* Where an invite or a link starts, or NULL. A message may have other links, which have no #. */
static const char *find_scheme(const char *text)
{
    const char *found = find_prefix(text, scheme);
    const char *first_link = NULL;
    for (const char *link = text; found == NULL && (link = find_prefix(link, "http")) != NULL;
         link++) {
        if (after_web_scheme((char *)link) != NULL) {
            first_link = first_link != NULL ? first_link : link;
            found = link[strcspn(link, " \t\r\n#")] == '#' ? link : NULL;
        }
    }
    return found != NULL ? found : first_link;
}

/* Some programs escape the marks between an invite's parts. */
static void unescape_marks(char *text)
{
    static const char escapes[][4] = {"%23", "%2F", "%3A"};
    for (; *text != '\0'; text++) {
        for (size_t i = 0; i < sizeof escapes / sizeof *escapes; i++) {
            if (after(escapes[i], text) != NULL) {
                *text = "#/:"[i];
                memmove(text + 1, text + 3, strlen(text + 3) + 1);
            }
        }
    }
}

/* Cuts a text that starts with a scheme at the first character that an invite cannot hold, and
 * then cuts off a sentence's punctuation. */
static void cut_at_end(char *text)
{
    bool is_link = after_web_scheme(text) != NULL;
    char *host = strstr(text, "://") + strlen("://");
    char *end = host + (*host == '[');
    end += strspn(end, is_link ? LETTERS_AND_DIGITS ".-_:/?=&%~+" : LETTERS_AND_DIGITS ".-_:/");
    if (*end == '#') {
        end += 1 + strspn(end + 1, is_link ? LETTERS_AND_DIGITS "/" : LETTERS_AND_DIGITS);
    }
    while (end > host && strchr(".-_:?~", end[-1]) != NULL) {
        end--;
    }
    *end = '\0';
}

bool invite_parse(const char *text, Invite *invite, Error *error)
{
    *invite = (Invite){0};
    char copy[2 * INVITE_SIZE];
    const char *start = find_scheme(text);
    bool fits = text_copy(copy, sizeof copy, start != NULL ? start : text);
    unescape_marks(copy);
    size_t length = strlen(copy);
    if (start != NULL) {
        cut_at_end(copy);
    }
    if (!fits && strlen(copy) == length) {
        return fail(error, "that is too long for an address");
    }
    blank_out_typography(copy);
    char *rest = start != NULL ? copy : text_trim(copy, " \t\r\n\"'`<>/*");
    if (after_web_scheme(rest) != NULL) {
        return parse_link(after_web_scheme(rest), invite, error);
    }
    if (after(scheme, rest) != NULL) {
        rest = after(scheme, rest);
    } else if (strstr(rest, "://") != NULL) {
        return fail(error, "an invite starts with %s, and a link with http:// or https://", scheme);
    } else if (strstr(rest, "/#") != NULL && strchr(strchr(rest, '#'), '/') != NULL) {
        return parse_link(rest, invite, error); /* as an address bar shows it */
    }
    const char *key = split_at(rest, '#');
    const char *room = split_at(text_trim(rest, "/"), '/');
    return (key == NULL || parse_fingerprint(key, invite, error)) &&
           parse_endpoint(rest, invite, error) &&
           (room == NULL || room_code_parse(room, invite->room, error));
}

bool invite_is_in(const char *text)
{
    Invite invite;
    return find_prefix(text, scheme) != NULL ||
           (find_scheme(text) != NULL && invite_parse(text, &invite, &(Error){0}) &&
            invite.fingerprint.text[0] != '\0');
}

void invite_set_address(Invite *invite, NetAddress address)
{
    text_copy(invite->host, sizeof invite->host, net_address_host_text(address).text);
    invite->port = address.port;
}

InviteText invite_link(const Invite *invite, const char *page_url)
{
    InviteText out;
    Invite implied;
    if (page_url[0] == '\0') {
        text_format(out.text, sizeof out.text, "http://%s:%u/", invite->host, invite->port);
    } else if (invite_parse(page_url, &implied, &(Error){0}) && implied.port == invite->port &&
               strcmp(implied.host, invite->host) == 0) {
        text_copy(out.text, sizeof out.text, page_url);
    } else {
        text_format(out.text, sizeof out.text, "%s?udp=%s:%u", page_url, invite->host,
                    invite->port);
    }
    text_append(out.text, sizeof out.text, "#%s/%s", invite->room, invite->fingerprint.text);
    return out;
}

/* An escaped # or a second scheme in a page's address would hide the rest of a link to it. */
static bool leads_to_game(const char *page_url)
{
    Invite sample = {.host = "game", .port = 1, .room = "ROOM"};
    Invite read;
    return invite_parse(invite_link(&sample, page_url).text, &read, &(Error){0}) &&
           strcmp(read.host, sample.host) == 0 && strcmp(read.room, sample.room) == 0;
}

bool page_url_parse(const char *text, char url[PAGE_URL_SIZE], Error *error)
{
    if (!text_copy(url, PAGE_URL_SIZE - 1, text)) {
        return fail(error, "a page's address has at most %d characters", PAGE_URL_SIZE - 2);
    }
    const char *rest = after_web_scheme(url);
    if (rest == NULL || rest[strspn(rest, LETTERS_AND_DIGITS ".-_~:/%")] != '\0' ||
        !leads_to_game(url)) {
        return fail(error, "give an address such as https://play.example.org/, with no ? or #");
    }
    const char *last_slash = strrchr(rest, '/');
    if (last_slash == NULL || (last_slash[1] != '\0' && strchr(last_slash, '.') == NULL)) {
        text_append(url, PAGE_URL_SIZE, "/");
    }
    return invite_parse(url, &(Invite){0}, error);
}

InviteText invite_text(const Invite *invite)
{
    InviteText out;
    text_format(out.text, sizeof out.text, "%s%s", scheme, invite->host);
    /* At the very end, a host's last dot or dash would be read as a sentence's. */
    if (invite->port != DEFAULT_PORT || strchr(".-_", out.text[strlen(out.text) - 1]) != NULL) {
        text_append(out.text, sizeof out.text, ":%u", invite->port);
    }
    if (invite->room[0] != '\0') {
        text_append(out.text, sizeof out.text, "/%s", invite->room);
    }
    if (invite->fingerprint.text[0] != '\0') {
        text_append(out.text, sizeof out.text, "#%s", invite->fingerprint.text);
    }
    return out;
}
