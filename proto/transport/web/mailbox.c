#include "proto/transport/web/mailbox.h"

#include <sys/eventfd.h>

static const NetAllocator by_malloc = {0};

void mailbox_init(Mailbox *mailbox, int wake)
{
    *mailbox = (Mailbox){wake};
    pthread_mutex_init(&mailbox->lock, NULL);
}

void mailbox_release(Mailbox *mailbox)
{
    buffer_release(&mailbox->posted, &by_malloc);
    buffer_release(&mailbox->published, &by_malloc);
    buffer_release(&mailbox->taken, &by_malloc);
    pthread_mutex_destroy(&mailbox->lock);
}

bool mailbox_post(Mailbox *mailbox, const Mail *mail, size_t limit)
{
    Buffer *posted = &mailbox->posted;
    size_t before = posted->size;
    bool is_posted = before + mailbox->published_size < limit &&
                     buffer_append(posted, &by_malloc, (Bytes){(const void *)mail, sizeof *mail}) &&
                     buffer_append(posted, &by_malloc, mail->bytes);
    posted->size = is_posted ? posted->size : before;
    return is_posted;
}

static void swap(Buffer *a, Buffer *b)
{
    Buffer first = *a;
    *a = *b;
    *b = first;
}

/* Without memory the mail stays posted, for the next call. */
void mailbox_publish(Mailbox *mailbox)
{
    if (mailbox->posted.size == 0) {
        return;
    }
    pthread_mutex_lock(&mailbox->lock);
    bool was_empty = mailbox->published.size == 0;
    if (was_empty) {
        swap(&mailbox->published, &mailbox->posted);
    } else if (buffer_append(&mailbox->published, &by_malloc, buffer_bytes(&mailbox->posted))) {
        mailbox->posted.size = 0;
    }
    mailbox->published_size = mailbox->published.size;
    pthread_mutex_unlock(&mailbox->lock);
    if (was_empty) {
        eventfd_write(mailbox->wake, 1);
    }
}

ByteReader mailbox_take(Mailbox *mailbox)
{
    mailbox->taken.size = 0;
    if (mailbox->published_size > 0) {
        pthread_mutex_lock(&mailbox->lock);
        swap(&mailbox->taken, &mailbox->published);
        mailbox->published_size = 0;
        pthread_mutex_unlock(&mailbox->lock);
    }
    return (ByteReader){.rest = buffer_bytes(&mailbox->taken)};
}

bool mailbox_next(ByteReader *taken, Mail *mail)
{
    read_bytes(taken, mail, sizeof *mail);
    mail->bytes = read_span(taken, mail->bytes.size);
    return !taken->failed;
}
