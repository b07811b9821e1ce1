#include "tests/sim/sim_page.h"

#include "base/memory.h"
#include "proto/transport/browser/imports.h"
#include "proto/transport/delay_queue.h"
#include "tests/sim/sim.h"

#include <carom/net_web.h>

/* As in dialer.js. */
#define HANDSHAKE_TIMEOUT_US (6 * SECOND_US)
#define READY_TIMEOUT_US (7 * SECOND_US)

enum { HANDLES = MAX_SIM_PLAYERS * SIM_PAGE_PEERS };

struct SimPage {
    NetTransport *link;
    NetAddress server;
    PipeKind kind;
    int64_t now_us;
    int dialed; /* the handle of the pipe that has not been taken yet, or NO_HANDLE */
    int64_t dial_ends_us;
};

typedef struct PagePipe {
    SimPage *page; /* NULL if the handle is free */
    NetPeer peer;  /* NET_NO_PEER once it has ended */
    bool is_open;
    DelayQueue inbox;
} PagePipe;

/* The imports have no context, just as a page has only one dialer. */
static SimPage *running;
static PagePipe pipes[1 + HANDLES];
static const NetAllocator allocator;

static PagePipe *pipe_of(const SimPage *page, NetPeer peer)
{
    PagePipe *pipe = pipes + 1;
    while (pipe->page != page || (page != NULL && pipe->peer != peer)) {
        pipe++;
    }
    return pipe;
}

static void end_pipe(PagePipe *pipe)
{
    if (pipe->peer != NET_NO_PEER) {
        pipe->page->link->ops->close(pipe->page->link, pipe->peer);
        pipe->peer = NET_NO_PEER;
    }
}

void net_js_close(int handle)
{
    end_pipe(&pipes[handle]);
    delay_queue_clear(&pipes[handle].inbox, &allocator);
    pipes[handle] = (PagePipe){0};
}

static void stop_dialing(SimPage *page)
{
    if (page->dialed != NO_HANDLE) {
        net_js_close(page->dialed);
        page->dialed = NO_HANDLE;
    }
}

static void dial(SimPage *page)
{
    PagePipe *pipe = pipe_of(NULL, NET_NO_PEER);
    *pipe = (PagePipe){page, page->link->ops->connect(page->link, page->server, 0)};
    page->dialed = (int)(pipe - pipes);
    page->dial_ends_us = page->now_us + HANDSHAKE_TIMEOUT_US;
}

int net_js_dial(char *failure, size_t size)
{
    text_copy(failure, size, "a simulated page dials only through its transport");
    return NET_DIAL_FAILED;
}

int net_js_take(const char *host, uint16_t port, const char *certificate_hash)
{
    (void)host;
    (void)port;
    (void)certificate_hash;
    if (running->dialed == NO_HANDLE) {
        dial(running);
    }
    int handle = pipes[running->dialed].is_open ? running->dialed : NO_HANDLE;
    running->dialed = handle != NO_HANDLE ? NO_HANDLE : running->dialed;
    return handle;
}

bool net_js_is_websocket(int handle)
{
    return pipes[handle].page->kind == PIPE_KIND_WEBSOCKET;
}

int net_js_receive(int handle, uint8_t *out, size_t capacity)
{
    DelayedPacket *message = delay_queue_take(&pipes[handle].inbox, 0);
    if (message == NULL) {
        return pipes[handle].peer == NET_NO_PEER ? PIPE_ENDED : NO_MESSAGE;
    }
    size_t size = message->size < capacity ? message->size : capacity;
    memcpy(out, message->data, size);
    allocator_release(&allocator, message);
    return (int)size;
}

void net_js_send(int handle, const uint8_t *data, size_t size, bool is_reliable)
{
    const PagePipe *pipe = &pipes[handle];
    if (pipe->peer != NET_NO_PEER) {
        sim_pipe_send(pipe->page->link, pipe->peer, pipe->page->kind,
                      is_reliable ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE,
                      (Bytes){data, size}, net_sim_traffic(pipe->page->link).queue_us);
    }
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    SimPage *page = context;
    pipe_of(page, peer)->is_open = true;
    page->dial_ends_us = page->now_us + READY_TIMEOUT_US;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)channel;
    delay_queue_put(&pipe_of(context, peer)->inbox,
                    must_have(delayed_packet_create(&allocator, (Bytes){0}, (Bytes){data, size})),
                    0);
}

static void on_disconnected(void *context, NetPeer peer)
{
    pipe_of(context, peer)->peer = NET_NO_PEER;
}

SimPage *sim_page_create(NetTransport *link, NetAddress server, PipeKind kind)
{
    SimPage *page = must_allocate(1, sizeof *page);
    *page = (SimPage){link, sim_pipe_address(server, kind), kind};
    return page;
}

void sim_page_free(SimPage *page)
{
    if (page != NULL) {
        stop_dialing(page);
        free(page);
    }
}

void sim_page_update(SimPage *page, int64_t now_us)
{
    running = page;
    page->now_us = now_us;
    const NetTransportHandler handler = {page, .connected = on_connected, .packet = on_packet,
                                         .disconnected = on_disconnected};
    page->link->ops->poll(page->link, now_us, &handler);
    if (now_us >= page->dial_ends_us || pipes[page->dialed].peer == NET_NO_PEER) {
        stop_dialing(page);
    }
}

void sim_page_reset(SimPage *page)
{
    for (PagePipe *pipe = pipes + 1; pipe <= pipes + HANDLES; pipe++) {
        if (pipe->page == page) {
            end_pipe(pipe);
        }
    }
}
