#include "base/time_units.h"
#include "server/fleet/envelope.h"
#include "server/fleet/fleet_orders.h"
#include "server/fleet/report.h"
#include "tests/unit/check.h"

Test(envelope, only_the_other_of_the_pair_opens_it_and_only_unaltered)
{
    NetKeyPair front = net_key_generate();
    NetKeyPair server = net_key_generate();
    NetKeyPair stranger = net_key_generate();
    PairKeys fronts;
    PairKeys servers;
    PairKeys strangers;
    cr_assert(pair_keys_of_front(&fronts, &front, &server.public_key) &&
              pair_keys_of_game_server(&servers, &server, &front.public_key) &&
              pair_keys_of_game_server(&strangers, &stranger, &front.public_key));
    cr_assert_not(pair_keys_of_front(&(PairKeys){0}, &front, &(NetPublicKey){0}));
    Bytes text = {(const uint8_t *)"report", 6};
    Bytes plain;
    MessageList forged = envelope_seal(&strangers, text);
    MessageList sealed = envelope_seal(&servers, text);
    cr_assert_not(envelope_open(&fronts, forged.data, forged.size, &plain));
    cr_assert_not(envelope_open(&servers, sealed.data, sealed.size, &plain), "it is reflected");
    cr_assert_not(envelope_open(&fronts, sealed.data, sealed.size - 1, &plain));
    cr_assert(envelope_open(&fronts, sealed.data, sealed.size, &plain));
    cr_assert(plain.size == text.size && memcmp(plain.data, text.data, text.size) == 0);
    free(forged.data);
    free(sealed.data);
}

static void keep_entry(void *context, const AuditEntry *entry)
{
    AuditEntry *entries = context;
    entries[entries[0].text[0] != '\0'] = *entry;
}

Test(outbox, an_event_whose_answer_was_lost_is_taken_once)
{
    Outbox outbox = {0};
    AuditEntry said = {AUDIT_CHAT, {"aaaaaaaaaaaaaaaaaaaaaaaa"}, .text = "Hello"};
    AuditEntry taken[2] = {{0}};
    uint64_t last_event = 0;
    outbox_add_audit(&outbox, &said, 0);
    for (int i = 0; i < 2; i++) {
        MessageList report = {0};
        outbox_write_events(&outbox, &report, 30 * SECOND_US);
        cr_assert(report_read_rest(&(ByteReader){message_list_bytes(&report)},
                                   &(ReportListener){taken, .audit = keep_entry}, &last_event,
                                   &(Census){0}));
        free(report.data);
    }
    cr_assert(strcmp(taken[0].text, "Hello") == 0 && taken[0].age_s == 30);
    cr_assert_str_empty(taken[1].text);
    outbox_remove_events(&outbox, last_event);
    cr_assert(outbox_is_empty(&outbox));
}

Test(outbox, a_result_is_due_again_until_its_receipt_comes)
{
    Outbox outbox = {0};
    MatchResult result = {.match_number = 3, .outcome = OUTCOME_ABANDONED};
    ResultReport sent;
    outbox_add_result(&outbox, &(SavedRoom){.checkpoint.room_id = 7, .result = &result}, "", 0);
    cr_assert(outbox_take_due_result(&outbox, 0, &sent));
    cr_assert_not(outbox_take_due_result(&outbox, SECOND_US, &sent));
    cr_assert(outbox_take_due_result(&outbox, 6 * SECOND_US, &sent) && sent.age_s == 6);

    OrderLog log = {1, 5};
    FleetOrder order = {5, FleetOrder_receipt_tag, .kind.receipt = {7, true, {.match_number = 3}}};
    fleet_order_follow(&log, 1, &order, NULL, &outbox);
    cr_assert_not(outbox_is_empty(&outbox), "that run's fifth order has been followed already");
    fleet_order_follow(&log, 2, &order, NULL, &outbox);
    cr_assert(outbox_is_empty(&outbox));
}
