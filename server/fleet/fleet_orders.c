#include "server/fleet/fleet_orders.h"

#include "server/lobby/moderation.h"

static void remove_member(const Removal *removal, Server *server)
{
    NetFingerprint key;
    if (net_fingerprint_parse(removal->key, &key)) {
        server_remove(server, &key, removal->room, (NetError)(removal->reason % NET_ERROR_LIMIT),
                      removal->text);
    }
}

static void give_notice(const FleetNotice *notice, Server *server)
{
    NetFingerprint key;
    char line[CHAT_SIZE];
    text_clean(line, sizeof line, notice->text, MAX_CHAT_CHARACTERS);
    if (net_fingerprint_parse(notice->key, &key)) {
        server_tell(server, &key, line);
    } else {
        server_say(server, notice->room[0] != '\0' ? notice->room : NULL, line);
    }
}

/* A result that was sent twice gets two receipts, of which only the first has its ratings. */
static void take_receipt(const Receipt *receipt, Server *server, Outbox *outbox)
{
    Outcome outcome = OUTCOME_ABANDONED;
    outbox_remove_result(outbox, receipt->room_id, receipt->saved.match_number, &outcome);
    if (outcome != OUTCOME_ABANDONED) {
        server_tell_saved(server, receipt->room_id, &receipt->saved);
    }
}

void fleet_order_follow(OrderLog *log, uint64_t front_run, const FleetOrder *order, Server *server,
                        Outbox *outbox)
{
    if (front_run == log->front_run && order->number <= log->last_order) {
        return;
    }
    *log = (OrderLog){front_run, order->number};
    switch (order->which_kind) {
    case FleetOrder_remove_tag:
        remove_member(&order->kind.remove, server);
        break;
    case FleetOrder_notice_tag:
        give_notice(&order->kind.notice, server);
        break;
    case FleetOrder_close_tag:
        server_close_room(server, order->kind.close);
        break;
    case FleetOrder_vacate_tag:
        server_vacate(server, order->kind.vacate);
        break;
    case FleetOrder_receipt_tag:
        take_receipt(&order->kind.receipt, server, outbox);
        break;
    default:
        break;
    }
}
