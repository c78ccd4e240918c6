"""The two QR libraries as anybody would call them."""

import zxingcpp
from cv2.typing import MatLike

from companion.base.errors import CompanionError
from companion.sight.qr import zbar


def with_zxing(grey: MatLike) -> set[str]:
    codes = zxingcpp.read_barcodes(
        grey, zxingcpp.BarcodeFormat.QRCode, text_mode=zxingcpp.TextMode.Plain
    )
    return {code.text for code in codes}


def with_pyzbar(grey: MatLike) -> set[str]:
    if not (pyzbar := zbar()):
        raise CompanionError("The baseline needs ZBar. Install libzbar, or use scripts/bench.")
    codes = pyzbar.decode(grey, symbols=[pyzbar.ZBarSymbol.QRCODE])
    return {code.data.decode(errors="replace") for code in codes}
