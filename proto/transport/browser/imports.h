/* What the browser's transport calls in the page. imports.js defines the functions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A handle names a pipe that has been taken from the dialer. */
enum { NO_HANDLE = 0 };

/* Returns a NetDialState. */
int net_js_dial(char *failure, size_t size);

/* Returns a handle, or NO_HANDLE while no pipe is open yet. With no host, the pipe goes to the
 * dialer's own server. */
int net_js_take(const char *host, uint16_t port, const char *certificate_hash);

bool net_js_is_websocket(int handle);

/* Returns the size of the next message, or one of these. */
enum { NO_MESSAGE = -1, PIPE_ENDED = -2 };
int net_js_receive(int handle, uint8_t *out, size_t capacity);

void net_js_send(int handle, const uint8_t *data, size_t size, bool is_reliable);
void net_js_close(int handle);
