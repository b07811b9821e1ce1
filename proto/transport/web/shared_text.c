#include "proto/transport/web/shared_text.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct TextVersion {
    atomic_uint references;
    size_t size;
    char text[];
};

static void drop_reference(const void *data, size_t size, void *context)
{
    (void)data;
    (void)size;
    TextVersion *version = context;
    if (version != NULL && --version->references == 0) {
        free(version);
    }
}

void shared_text_init(SharedText *shared)
{
    pthread_mutex_init(&shared->lock, NULL);
    shared->current = NULL;
}

void shared_text_release(SharedText *shared)
{
    drop_reference(NULL, 0, shared->current);
    pthread_mutex_destroy(&shared->lock);
}

bool shared_text_set(SharedText *shared, const char *text)
{
    size_t size = strlen(text);
    TextVersion *version = malloc(sizeof *version + size + 1);
    if (version == NULL) {
        return false;
    }
    atomic_init(&version->references, 1);
    version->size = size;
    memcpy(version->text, text, size + 1);
    pthread_mutex_lock(&shared->lock);
    TextVersion *old = shared->current;
    shared->current = version;
    pthread_mutex_unlock(&shared->lock);
    drop_reference(NULL, 0, old);
    return true;
}

bool shared_text_add_to(SharedText *shared, struct evbuffer *out)
{
    pthread_mutex_lock(&shared->lock);
    TextVersion *version = shared->current;
    bool is_added = version != NULL && evbuffer_add_reference(out, version->text, version->size,
                                                              drop_reference, version) == 0;
    if (is_added) {
        version->references++;
    }
    pthread_mutex_unlock(&shared->lock);
    return is_added;
}
