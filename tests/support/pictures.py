"""Finds out where a screenshot is aimed, from its pixels. The page paints the right place in `TARGET`."""

from bs4 import BeautifulSoup

TARGET = "background:#00f!important;color:#fff!important"
_NEAR_PIXELS = 24

# The first and last rows of pixels that have a run of the target's blue, and of the auditor's red.
_ROWS = """async (address) => {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const rowsWith = (matches) => {
    const rows = [...Array(image.height).keys()].filter((y) => {
      const { data } = canvas.getImageData(0, y, image.width, 1);
      let count = 0;
      for (let x = 0; x < data.length; x += 4) count += matches(data[x], data[x + 1], data[x + 2]);
      return count > 30;
    });
    return rows.length ? [rows[0], rows.at(-1)] : null;
  };
  return [rowsWith((r, g, b) => b > 190 && r < 70 && g < 50), rowsWith((r, g, b) => r > 130 && r > g + 90 && r > b + 30)];
}"""


def pictures_in(html):
    """Each post's first picture, by the last part of its address."""
    posts = BeautifulSoup(html, "lxml").select(".post:has(img)")
    return {post.select_one(".facts a")["href"].rstrip("/").rpartition("/")[2]: post.img["src"] for post in posts}


def is_aimed_at_target(browser, picture):
    with browser.new_page() as tab:
        target, mark = tab.evaluate(_ROWS, picture)
    return bool(target and mark) and target[0] - _NEAR_PIXELS <= mark[0] and mark[1] <= target[1] + _NEAR_PIXELS
