import pytest
from PIL import Image, ImageChops, ImageDraw

from hilo_device.views.tv import lettering

LINES = ["AVATAR, Toy office: 1,234 @ 8:3", "Żółć, Ångström… jèÿ", "Її ґудзик Щастя → Ωμέγα"]


@pytest.mark.parametrize("face", lettering.OWN_FONTS)
@pytest.mark.parametrize("size", [17.3, 120])
@pytest.mark.parametrize("text", LINES)
def test_a_line_set_from_kept_letters_is_as_pillow_would_set_it(text, size, face):
    ours = lettering.ink(text, size, face)
    whole, x = Image.new("L", ours.size), size / 16
    for name, part in lettering.runs(text, face):
        font, at = lettering._font(name, size), (round(x), round(size * lettering.BASELINE))
        ImageDraw.Draw(whole).text(at, part, 255, font, "ls")
        x += font.getlength(part)
    assert ImageChops.difference(ours, whole).getextrema()[1] <= 1
    assert ours.width == round(x + size / 16) + 1
