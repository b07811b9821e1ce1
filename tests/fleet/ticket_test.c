#include "tests/fleet/fleet_sim.h"

TestSuite(ticket, .init = fleet_open, .fini = fleet_close);

static bool trust_anyone(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

/* Someone who goes straight to the first game server, with a ticket that lasts that long. */
static Guest *bearer(const Pod *signer, const NetPublicKey *holder, int64_t life_us)
{
    Guest *guest = fleet_add_guest("PARTY");
    const GameServer *known = fleet->front.directory.servers;
    run_until(known->has_reported, 2);
    fleet_restart_guest(guest);
    Referral referral = {0};
    ticket_issue(&(Ticket){"PARTY", known->state.clock_us + life_us, true, true},
                 &signer->keys.tickets, holder != NULL ? holder : &guest->config.key.public_key,
                 &referral);
    Join *join = &guest->config.join;
    join->ticket.size = referral.ticket.size;
    memcpy(join->ticket.bytes, referral.ticket.bytes, referral.ticket.size);
    guest->config.server = fleet->pods[0].listing.address;
    guest->config.trust.trusts = trust_anyone;
    return guest;
}

Test(ticket, a_good_one_admits_and_an_expired_one_does_not)
{
    cr_assert_str_eq(room_of(arrive(bearer(fleet->pods, NULL, 5 * SECOND_US))), "PARTY");
    assert_contains(refusal_of(bearer(fleet->pods, NULL, 0)), "the ticket has expired");
}

Test(ticket, someone_elses_or_another_servers_is_refused)
{
    NetPublicKey other = net_key_generate().public_key;
    assert_contains(refusal_of(bearer(fleet->pods, &other, 5 * SECOND_US)), "another player");
    assert_contains(refusal_of(bearer(fleet_add_pod(0), NULL, 5 * SECOND_US)), "another server");
}

Test(ticket, a_change_to_any_bit_makes_it_a_forgery)
{
    Guest *guest = bearer(fleet->pods, NULL, 5 * SECOND_US);
    Join *join = &guest->config.join;
    const NetPublicKey *key = &guest->config.key.public_key;
    const TicketKey *signing = &fleet->pods[0].keys.tickets;
    Ticket ticket;
    Error error;
    cr_assert_eq(ticket_check(join, signing, key, 0, &ticket, &error), NET_OK);
    for (size_t bit = 0; bit < 8 * (size_t)join->ticket.size; bit++) {
        join->ticket.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        cr_assert_eq(ticket_check(join, signing, key, 0, &ticket, &error), NET_ERROR_REFUSED);
        join->ticket.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    join->ticket.size = 5;
    assert_contains(refusal_of(guest), "forged");
}

Test(ticket, without_one_a_game_server_lists_no_rooms)
{
    arrive(fleet_add_guest(""));
    Guest *guest = bearer(fleet->pods, NULL, 0);
    guest->config.join = (Join){.list_rooms = true};
    assert_contains(refusal_of(guest), "the fleet's own invite");
    cr_assert_eq(guest->rooms_listed, 0);
}
