"""Reads a QR code from a picture, as a phone's camera would."""


def decoded(picture):
    """Its text, or "" if there is none."""
    import cv2
    import numpy

    grey = numpy.array(picture.convert("L"))
    # OpenCV's older detector misses about one good code in 200, and tables make random ones.
    readers = cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco()
    return max(reader.detectAndDecode(grey)[0] for reader in readers)
