#include "client/app/draw/qr_code.h"

#include <qrencode.h>

void qr_code_encode(QrCode *code, const char *text)
{
    QRcode *made = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    code->side = made != NULL && made->width <= MAX_QR_SIDE ? made->width : 0;
    for (int i = 0; i < code->side * code->side; i++) {
        code->is_dark[i] = made->data[i] & 1;
    }
    QRcode_free(made);
}
