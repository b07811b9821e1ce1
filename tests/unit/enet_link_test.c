#include "proto/enet_link.h"
#include "tests/unit/check.h"

typedef struct End {
    Link *link;
    PeerId peer;
    int connects, disconnects;
} End;

static bool admit(void *context, Address from, uint32_t cookie)
{
    (void)context;
    (void)from;
    (void)cookie;
    return true;
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)address;
    End *end = context;
    end->peer = peer;
    end->connects++;
}

static void on_disconnected(void *context, PeerId peer)
{
    (void)peer;
    ((End *)context)->disconnects++;
}

static End open_end(uint16_t port)
{
    Error error = {0};
    End end = {enet_link_open(&(EnetLinkDef){{HOST_LOOPBACK, port}, 4}, &error)};
    cr_assert_not_null(end.link, "%s", error.text);
    return end;
}

static void poll_end(End *end)
{
    enet_link_wait(end->link, 1000);
    link_poll(end->link, 1, &(LinkHandler){end, NULL, admit, on_connected, NULL, on_disconnected});
}

static void await_connects(End *client, End *server, int count)
{
    for (int i = 0; i < 5000 && server->connects < count && client->disconnects == 0; i++) {
        poll_end(client);
        poll_end(server);
    }
    cr_assert_eq(server->connects, count);
}

Test(enet_link, the_next_user_of_a_port_is_not_sent_away_by_a_goodbye_to_the_last)
{
    End server = open_end(0);
    End last = open_end(0);
    uint16_t port = last.link->address.port;
    link_connect(last.link, server.link->address, 0);
    await_connects(&last, &server, 1);
    link_free(last.link);

    End next = open_end(port);
    link_connect(next.link, server.link->address, 0);
    link_close(server.link, server.peer);
    link_flush(server.link);
    await_connects(&next, &server, 2);
    cr_assert_eq(next.disconnects, 0);
    cr_assert_not(link_is_closing(server.link));
    link_free(next.link);
    link_free(server.link);
}
