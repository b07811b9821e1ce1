#include "server/lobby/audit.h"

void audit_log(const Member *member, const char *event, LogField detail, const char *format, ...)
{
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(what, sizeof what, format, arguments);
    va_end(arguments);
    NetAddress address = net_member_info(member->net).address;
    NetAddressText shown = net_address_text(address);
    bool has_address = address.family != NET_FAMILY_NONE;
    bool is_said = detail.name != NULL &&
                   (strcmp(detail.name, "reason") == 0 || strcmp(detail.name, "text") == 0);
    log_event(&(LogEvent){event,
                          {{"name", member->name},
                           {"key", member->fingerprint.text},
                           {"address", has_address ? net_address_host_text(address).text : NULL},
                           {"room", member->room->code},
                           detail}},
              "%s (%s) %s as %s%s%s", has_address ? shown.text : "someone",
              member->fingerprint.text, what, member->name, is_said ? ": " : "",
              is_said ? detail.text : "");
}

static void store(const Server *server, const AuditEntry *entry)
{
    const StorageHooks *storage = &server->config.storage;
    if (storage->audit != NULL) {
        storage->audit(storage->context, entry);
    }
}

static void store_member(const Server *server, AuditKind kind, const Member *member,
                         const char *text)
{
    AuditEntry entry = {kind, member->fingerprint, .address = net_member_info(member->net).address};
    text_copy(entry.name, sizeof entry.name, member->name);
    text_copy(entry.room, sizeof entry.room, member->room->code);
    text_copy(entry.text, sizeof entry.text, text);
    store(server, &entry);
}

void audit_join(const Server *server, const Member *member, bool is_back)
{
    audit_log(member, is_back ? "resume" : "join",
              (LogField){"transport", net_member_info(member->net).transport}, "%s room %s",
              is_back ? "is back in" : "joined", member->room->code);
    store_member(server, AUDIT_JOIN, member, "");
}

void audit_leave(const Server *server, const Member *member, const char *why)
{
    audit_log(member, "leave", (LogField){"reason", why}, "left room %s", member->room->code);
    store_member(server, AUDIT_LEAVE, member, "");
}

void audit_chat(const Server *server, const Member *member, const char *text)
{
    if (server->config.live.chat_kept_s > 0) {
        audit_log(member, "chat", (LogField){"text", text}, "spoke in room %s", member->room->code);
        store_member(server, AUDIT_CHAT, member, text);
    }
}

void audit_refusal(const Server *server, const NetJoin *join, const char *name)
{
    AuditEntry entry = {AUDIT_REFUSAL, net_key_fingerprint(&join->key), .address = join->address};
    text_copy(entry.name, sizeof entry.name, name);
    store(server, &entry);
}
