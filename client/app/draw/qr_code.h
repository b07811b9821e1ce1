/* A QR code, for a phone's camera to open a link. */
#pragma once

#include "client/app/draw/canvas.h"

enum { MAX_QR_SIDE = 77 }; /* enough for 520 bytes */

typedef struct QrCode {
    int side;                                   /* in modules; 0 for no code */
    uint8_t is_dark[MAX_QR_SIDE * MAX_QR_SIDE]; /* row after row */
} QrCode;

/* The platform defines this. A text that is too long gives no code. */
void qr_code_encode(QrCode *code, const char *text);

/* Draws the code on white in the middle of a square, which is in pixels. */
void qr_code_draw(Canvas *canvas, const QrCode *code, Box square);
