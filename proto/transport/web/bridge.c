#include "proto/transport/web/bridge.h"

#include "base/scalar.h"
#include "base/time_units.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>

/* What may wait in a mailbox. The first bounds the work of one poll, to some 10,000 messages. */
enum { UNRELIABLE_LIMIT = 512 * 1024, RELIABLE_LIMIT = 1024 * 1024, OUTGOING_LIMIT = 64 << 20 };

/* Above what the server takes from one client, with room for the burst that follows a TCP stall. */
static const Rate message_rate = {.interval_us = MS_US, .burst = 1024};

/* ---- On the gateway's thread ---- */

static void on_opened(void *context, NetPeer pipe, NetAddress address)
{
    Bridge *bridge = context;
    GatewayPipe *own = &bridge->gateway_pipes[pipe];
    *own = (GatewayPipe){own->generation + 1};
    mailbox_post(&bridge->to_server, &(Mail){MAIL_OPENED, pipe, own->generation, address},
                 SIZE_MAX);
}

static bool on_message(void *context, NetPeer pipe, Bytes message)
{
    Bridge *bridge = context;
    bool is_reliable = pipe_message_channel(message) == NET_CHANNEL_RELIABLE;
    bool is_in_rate =
        token_bucket_take(&bridge->gateway_pipes[pipe].messages, message_rate, net_clock_us());
    bool is_posted = is_in_rate &&
                     mailbox_post(&bridge->to_server, &(Mail){MAIL_MESSAGE, pipe, .bytes = message},
                                  is_reliable ? RELIABLE_LIMIT : UNRELIABLE_LIMIT);
    if (!is_posted) {
        bridge->def.counters->drops[NET_WEB_OVER_RATE]++;
    }
    return is_posted || (is_in_rate && !is_reliable);
}

static void on_closed(void *context, NetPeer pipe)
{
    mailbox_post(&((Bridge *)context)->to_server, &(Mail){MAIL_CLOSED, pipe}, SIZE_MAX);
}

PipeListener bridge_listener(Bridge *bridge)
{
    return (PipeListener){bridge, on_opened, on_message, on_closed};
}

bool bridge_next_command(const Bridge *bridge, ByteReader *taken, Mail *mail)
{
    while (mailbox_next(taken, mail)) {
        if (mail->generation == bridge->gateway_pipes[mail->pipe].generation) {
            return true;
        }
    }
    return false;
}

/* ---- On the server's thread ---- */

static bool send_message(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    Bridge *bridge = context;
    Mail mail = {MAIL_MESSAGE, pipe, bridge->generations[pipe], .bytes = message};
    return mailbox_post(&bridge->to_gateway, &mail, OUTGOING_LIMIT) ||
           channel == NET_CHANNEL_UNRELIABLE;
}

static void close_pipe(void *context, NetPeer pipe)
{
    Bridge *bridge = context;
    mailbox_post(&bridge->to_gateway, &(Mail){MAIL_CLOSED, pipe, bridge->generations[pipe]},
                 SIZE_MAX);
}

static void deliver(Bridge *bridge, const Mail *mail, const NetTransportHandler *handler)
{
    if (mail->kind == MAIL_MESSAGE) {
        pipe_on_message(&bridge->pipes, mail->pipe, mail->bytes, handler);
        return;
    }
    pipe_on_closed(&bridge->pipes, mail->pipe, handler);
    if (mail->kind == MAIL_OPENED) {
        bridge->generations[mail->pipe] = mail->generation;
        pipe_on_opened(&bridge->pipes, mail->pipe, mail->address);
    }
}

static void move_count(uint64_t *count, _Atomic uint64_t *total)
{
    if (*count > 0) {
        *total += *count;
        *count = 0;
    }
}

static void flush(NetTransport *transport)
{
    mailbox_publish(&((Bridge *)transport)->to_gateway);
}

static void poll_mail(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    Bridge *bridge = (Bridge *)transport;
    if (bridge->def.datagrams != NULL) {
        mailbox_publish(bridge->def.datagrams);
    }
    pipe_transport_update(&bridge->pipes, now_us, handler);
    ByteReader taken = mailbox_take(&bridge->to_server);
    for (Mail mail; mailbox_next(&taken, &mail);) {
        deliver(bridge, &mail, handler);
    }
    move_count(&bridge->pipes.bad_frames, &bridge->def.counters->drops[NET_WEB_BAD_FRAME]);
    move_count(&bridge->pipes.abandoned, &bridge->def.counters->drops[NET_WEB_ABANDONED]);
    flush(transport);
}

static void wait_for_mail(const NetTransport *transport, int64_t timeout_us)
{
    const BridgeDef *def = &((const Bridge *)transport)->def;
    struct pollfd sources[] = {{def->wake_server, POLLIN}, {net_enet_socket(def->enet), POLLIN}};
    poll(sources, COUNT_OF(sources),
         (int)((clamp_int(timeout_us, 0, SECOND_US) + MS_US - 1) / MS_US));
    if (sources[0].revents != 0) {
        eventfd_read(def->wake_server, &(eventfd_t){0});
    }
}

/* The gateway owns its transports. */
static void destroy_nothing(NetTransport *transport)
{
    (void)transport;
}

Bridge *bridge_create(const BridgeDef *def)
{
    Bridge *bridge = calloc(1, sizeof *bridge);
    if (bridge == NULL) {
        return NULL;
    }
    bridge->def = *def;
    bridge->ops = pipe_transport_ops(def->name);
    bridge->ops.poll = poll_mail;
    bridge->ops.flush = flush;
    bridge->ops.wait = wait_for_mail;
    bridge->ops.destroy = destroy_nothing;
    bridge->pipes = (PipeTransport){{&bridge->ops, def->max_pipes, def->enet->address},
                                    {bridge, send_message, close_pipe},
                                    calloc(def->max_pipes, sizeof(Pipe))};
    bridge->generations = calloc(def->max_pipes, sizeof *bridge->generations);
    bridge->gateway_pipes = calloc(def->max_pipes, sizeof *bridge->gateway_pipes);
    mailbox_init(&bridge->to_server, def->wake_server);
    mailbox_init(&bridge->to_gateway, def->wake_gateway);
    if (bridge->pipes.pipes == NULL || bridge->generations == NULL ||
        bridge->gateway_pipes == NULL) {
        bridge_destroy(bridge);
        return NULL;
    }
    return bridge;
}

void bridge_destroy(Bridge *bridge)
{
    if (bridge != NULL) {
        mailbox_release(&bridge->to_server);
        mailbox_release(&bridge->to_gateway);
        free(bridge->pipes.pipes);
        free(bridge->generations);
        free(bridge->gateway_pipes);
        free(bridge);
    }
}
