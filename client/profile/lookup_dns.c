#include "client/profile/lookup.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

struct Lookup {
    char name[HOST_NAME_SIZE];
    uint16_t port;
    NetAddressList addresses;
    Error error;
    atomic_int state;  /* a LookupState; the thread sets it after `addresses` and `error` */
    atomic_int owners; /* the caller and the thread; the last one frees it */
};

void lookup_free(Lookup *lookup)
{
    if (lookup != NULL && atomic_fetch_sub(&lookup->owners, 1) == 1) {
        free(lookup);
    }
}

static void *resolve(void *context)
{
    Lookup *lookup = context;
    bool is_found =
        address_resolve_all(lookup->name, lookup->port, &lookup->addresses, &lookup->error);
    lookup->state = is_found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_free(lookup);
    return NULL;
}

Lookup *lookup_start(const char *name, uint16_t port)
{
    Lookup *lookup = must_allocate(1, sizeof *lookup);
    text_copy(lookup->name, sizeof lookup->name, name);
    lookup->port = port;
    lookup->owners = 2;
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, resolve, lookup);
    if (cause == 0) {
        pthread_detach(thread);
    } else {
        fail(&lookup->error, "cannot look for %s: %s", name, strerror(cause));
        lookup->state = LOOKUP_FAILED;
        lookup->owners = 1;
    }
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, NetAddressList *addresses, Error *error)
{
    LookupState state = lookup->state;
    if (state != LOOKUP_WAITING) {
        *addresses = lookup->addresses;
        *error = lookup->error;
    }
    return state;
}
