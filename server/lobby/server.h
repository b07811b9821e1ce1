/* Carom's server: rooms, matchmaking and chat, on the netcode library's server.
 *
 * It is given a transport and the time, and reads no clock, opens no socket and touches no disk.
 * Nothing that a client sends can make it fail: bad packets are dropped and counted. */
#pragma once

#include "base/histogram.h"
#include "server/lobby/config.h"
#include "server/lobby/ticket.h"

/* Default limits, a key that lasts as long as the server, and no password. */
ServerConfig server_config(NetTransport *transport, const Catalog *catalog);

/* The limits must be at least 1. */
Server *server_create(const ServerConfig *config, int64_t now_us);

/* NULL is allowed. */
void server_free(Server *server);

/* Handles what has arrived and plays the ticks that are due. Returns when to call again, unless a
 * datagram comes first. */
int64_t server_update(Server *server, int64_t now_us);

/* `has_new_tables` says that the catalog has changed too. Nobody is dropped, and rooms keep their
 * tables, which must outlive the server. */
void server_reconfigure(Server *server, const LiveConfig *config, bool has_new_tables);

/* For a fleet's game server: what its front signs tickets with, and the front's page. */
void server_set_ticket_key(Server *server, const TicketKey *key);
void server_set_page_url(Server *server, const char *page_url);

/* For a fleet's game server that cannot reach its front. The players who are out of touch too may
 * be moved to another server, so if they do not come back, that is no forfeit. */
void server_excuse_absent(Server *server);

/* For a fleet's front, as net_server_set_totals. */
void server_set_totals(Server *server, uint32_t players, uint32_t max_players, uint32_t rooms);

/* Opens a stored room again, with its places held for 10 minutes. Its table must outlive the
 * server. */
bool server_restore_room(Server *server, const SavedRoom *saved, Error *error);

/* Tells a room, if it is still open, that the result of one of its matches is stored. The match's
 * id is filled in here. */
void server_tell_saved(Server *server, uint64_t room_id, const Saved *saved);

/* Passes on the answer to StorageHooks.ask, and takes over its data. */
void server_answer(Server *server, const StorageAnswer *answer);

/* From now on the server admits only those who resume, and starts no match. In a fleet, it
 * sends each room's people back to the front when their match is over. */
void server_drain(Server *server);

/* Whether no match is left that anyone is playing. */
bool server_is_drained(const Server *server);

/* Hands every room to storage, says goodbye to everyone, and admits no more. */
void server_shut_down(Server *server);

/* Sleeps until a transport has something, as net_transport_wait does. */
void server_wait(const Server *server, int64_t timeout_us);

/* Whether a goodbye is still on its way, on any transport. */
bool server_is_closing(const Server *server);

const NetServerStats *server_stats(const Server *server);

/* Carom's own messages that could not be decoded, which the library's `drops` leave out. */
uint64_t server_malformed_messages(const Server *server);

/* Each player's round trip, counted once a second. */
const Histogram *server_round_trips(const Server *server);
