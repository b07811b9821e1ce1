#include "netcode/client/connection.h"

/* Dialling costs little and takes four round trips, so it starts before the player is alarmed. */
#define REDIAL_AFTER_US (RESUME_AFTER_US / 2)

void line_open(Line *line, const ClientConfig *config, LineHandler handler, Drops *drops,
               int64_t now_us)
{
    *line = (Line){.config = config, .handler = handler, .drops = drops, .peer = NO_PEER};
    dial_start(&line->dial, config, "", now_us);
}

void line_drop(Line *line, int64_t wait_us)
{
    line->redial_us = line->now_us + wait_us;
    if (line->peer != NO_PEER) {
        link_close(line->config->link, line->peer);
    }
    line->peer = NO_PEER;
}

void line_close(Line *line)
{
    line_drop(line, 0);
    dial_cancel(&line->dial);
    line->is_closed = true;
}

void line_tell(Line *line, const ToServer *message)
{
    if (line->peer != NO_PEER) {
        channel_send_control(&line->channel, line->config->link, line->peer, ToServer_fields,
                             message);
    }
}

void line_send_ticks(Line *line, Bytes plain)
{
    if (line->peer != NO_PEER) {
        channel_send(&line->channel, line->config->link, line->peer, LANE_TICK, plain);
    }
}

static void take_over_from_dial(Line *line)
{
    line_drop(line, 0);
    line->peer = line->dial.peer;
    line->channel = line->dial.channel;
    line->heard_us = line->now_us;
    line->dial.peer = NO_PEER;
    dial_cancel(&line->dial);
    line->handler.opened(line->handler.context);
}

static void on_message(void *context, PeerId peer, Lane lane, Bytes sealed)
{
    Line *line = context;
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (peer == line->dial.peer) {
        line->drops->forged += !dial_on_message(&line->dial, lane, sealed);
        if (line->dial.stage == DIAL_DONE) {
            take_over_from_dial(line);
        }
    } else if (unseal_or_count(&line->channel, lane, sealed, &plain, line->drops)) {
        line->heard_us = line->now_us;
        line->is_lost = false;
        dial_cancel(&line->dial);
        line->handler.message(line->handler.context, lane, written_bytes(&plain));
    }
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Line *line = context;
    line->drops->junk += !dial_on_datagram(&line->dial, from, datagram, line->now_us);
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)peer;
    (void)address;
    Line *line = context;
    dial_on_connected(&line->dial, line->now_us);
}

static void on_disconnected(void *context, PeerId peer)
{
    Line *line = context;
    if (peer == line->dial.peer) {
        dial_on_disconnected(&line->dial);
    } else {
        line->peer = NO_PEER;
    }
}

static void report_failure(const Line *line, Failure failure, const char *text)
{
    line->handler.failed(line->handler.context, failure, text);
}

static void watch_first_join(const Line *line)
{
    if (line->dial.stage == DIAL_FAILED) {
        report_failure(line, line->dial.failure, line->dial.error.text);
    } else if (line->dial.stage == DIAL_IDLE && line->peer == NO_PEER) {
        report_failure(line, FAILURE_LOST, "the connection to the server was lost");
    }
}

static void resume(Line *line)
{
    Dial *dial = &line->dial;
    line->lost_us = line->is_lost ? line->lost_us : line->now_us;
    line->is_lost |= line->peer == NO_PEER || line->now_us - line->heard_us >= RESUME_AFTER_US;
    bool has_failed = dial->stage == DIAL_FAILED;
    if (has_failed && (dial->failure == FAILURE_VERSION || dial->failure == FAILURE_KEY)) {
        report_failure(line, dial->failure, dial->error.text);
    } else if (has_failed && line->now_us - line->lost_us >= AWAIT_RESTART_US) {
        report_failure(line, FAILURE_LOST,
                       "the connection was lost, and the server has not answered for 10 minutes");
    } else if (has_failed || (dial->stage == DIAL_IDLE && line->now_us >= line->redial_us)) {
        dial_cancel(dial);
        dial_start(dial, line->config, line->room, line->now_us);
        dial_update(dial, line->now_us);
    }
}

void line_update(Line *line, int64_t now_us)
{
    const LinkHandler handler = {line,         on_datagram, NULL,
                                 on_connected, on_message,  on_disconnected};
    line->now_us = now_us;
    link_poll(line->config->link, now_us, &handler);
    if (line->is_closed) {
        return;
    }
    dial_update(&line->dial, now_us);
    if (line->peer != NO_PEER && now_us - line->heard_us >= SILENCE_TIMEOUT_US) {
        line_drop(line, 0);
    }
    if (line->room[0] == '\0') {
        watch_first_join(line);
    } else if (line->peer == NO_PEER || now_us - line->heard_us >= REDIAL_AFTER_US) {
        resume(line);
    }
}
