/* A text that one thread replaces while replies on another are still being sent from the last. */
#pragma once

#include <event2/buffer.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct TextVersion TextVersion;

typedef struct SharedText {
    pthread_mutex_t lock;
    TextVersion *current; /* NULL before the first */
} SharedText;

void shared_text_init(SharedText *shared);
void shared_text_release(SharedText *shared);

/* Copies the text. False without memory. */
bool shared_text_set(SharedText *shared, const char *text);

/* Adds the text by reference, so that a slow reader holds no copy of it. False if there is none. */
bool shared_text_add_to(SharedText *shared, struct evbuffer *out);
