#include "client/profile/recent.h"

#include "base/config_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* After its header, a line "INVITE NAME" for each server. */
static const ProfileList list = {"recent-servers", "carom-recent 1"};

bool recent_load(const Profile *profile, Recent *recent, Error *error)
{
    Path path;
    char *text = profile_read_list(profile, &list, &path, error);
    recent->count = 0;
    if (text == NULL) {
        return false;
    }
    for (char *rest = text, *line;
         recent->count < MAX_RECENT_SERVERS && (line = config_next_line(&rest)) != NULL;) {
        RecentServer *server = &recent->servers[recent->count];
        line = text_trim(line, " \t");
        char *name = line + strcspn(line, " \t");
        text_clean(server->name, sizeof server->name, name, MAX_NAME_CHARACTERS);
        *name = '\0';
        recent->count += invite_parse(line, &server->invite, &(Error){0});
    }
    free(text);
    return true;
}

bool recent_add(const Profile *profile, const Invite *invite, const char *name, Error *error)
{
    Recent recent;
    if (!recent_load(profile, &recent, error)) {
        return false;
    }
    char text[MAX_RECENT_SERVERS * (INVITE_SIZE + NAME_SIZE + 2)];
    Invite server = *invite;
    server.room[0] = '\0';
    server.fingerprint =
        (NetFingerprint){0}; /* known-servers has it, and lets the player renew it */
    text_format(text, sizeof text, "%s %s\n", invite_text(&server).text, name);
    for (uint32_t i = 0, kept = 1; i < recent.count && kept < MAX_RECENT_SERVERS; i++) {
        const RecentServer *old = &recent.servers[i];
        if (old->invite.port != server.port || strcasecmp(old->invite.host, server.host) != 0) {
            text_append(text, sizeof text, "%s %s\n", invite_text(&old->invite).text, old->name);
            kept++;
        }
    }
    return profile_write_list(profile, &list, text, error);
}
