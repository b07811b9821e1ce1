/* Messages from one thread to another, in order and in batches. Its lock is held only to copy or
 * swap a batch, never across a system call. */
#pragma once

#include "proto/common/allocator.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum MailKind { MAIL_DATAGRAM, MAIL_OPENED, MAIL_MESSAGE, MAIL_CLOSED } MailKind;

typedef struct Mail {
    MailKind kind;
    NetPeer pipe;
    /* Counts the pipes that have had this number, so that mail for one does not reach the next. */
    uint32_t generation;
    NetAddress address; /* of MAIL_DATAGRAM and MAIL_OPENED */
    Bytes bytes;
} Mail;

typedef struct Mailbox {
    int wake;      /* borrowed: an eventfd that the reader waits on */
    Buffer posted; /* the writer's own */
    pthread_mutex_t lock;
    Buffer published;
    _Atomic size_t published_size;
    Buffer taken; /* the reader's own */
} Mailbox;

void mailbox_init(Mailbox *mailbox, int wake);
void mailbox_release(Mailbox *mailbox);

/* For the writer. Copies the mail, unless `limit` bytes are waiting or there is no memory. */
bool mailbox_post(Mailbox *mailbox, const Mail *mail, size_t limit);

/* For the writer. Lets the reader have what was posted, and wakes it. */
void mailbox_publish(Mailbox *mailbox);

/* For the reader. Takes all that was published, for mailbox_next. It lasts until the next take. */
ByteReader mailbox_take(Mailbox *mailbox);
bool mailbox_next(ByteReader *taken, Mail *mail);
