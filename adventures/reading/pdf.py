"""The text of a PDF's pages."""

import re
from collections.abc import Callable
from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from adventures.reading.limits import MOST_CHARACTERS, MOST_PAGES
from adventures.reading.page_headers import PAGE_BREAK
from rules.refusal import Refusal

PAGE_RANGE = re.compile(r"(\d{1,6})(?:(-)(\d{1,6})?)?")
# pdfium puts one of these for a hyphen at the end of a line, and leaves out the break.
CUT = re.compile(r"[\x02\ufffe](?:\r?\n)?")
# A scan may still have a page number or a watermark as text.
FEWEST_LETTERS = 20


def is_pdf(data: bytes) -> bool:
    return bool(re.match(rb"\s*%PDF-", data[:1024].removeprefix(b"\xef\xbb\xbf")))


def text_of_pdf(
    data: bytes, pages: str | None = None, progress: Callable[[int, int], None] | None = None
) -> str:
    """`pages` is such as "22-24, 30". `progress` is told how many are read, and of how many.

    A form feed parts the pages. Raises `Refusal` if there is no text to be had.
    """
    texts: list[str] = []
    length = 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            numbers = _page_numbers(pages or "", len(document))
            for number in numbers:
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    length += text.count_chars()
                    if length > MOST_CHARACTERS:
                        raise Refusal(
                            f"Those pages hold over {MOST_CHARACTERS:,} characters. Choose fewer."
                        )
                    texts.append(CUT.sub("-\n", text.get_text_range()).replace("\r\n", "\n"))
                if progress:
                    progress(len(texts), len(numbers))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Refusal(
                "That PDF is locked with a password. Save a copy without one, or paste its text."
            ) from None
        raise Refusal("That PDF is broken, and can't be read. Try to download it again.") from None
    if not any(sum(map(str.isalpha, text)) >= FEWEST_LETTERS for text in texts):
        which = "Those pages have" if pages else "That PDF has"
        raise Refusal(
            f"{which} no text: it may be a scan, which is only pictures. "
            "Run it through text recognition (OCR) first."
        )
    return f"\n{PAGE_BREAK}\n".join(texts)


def _page_numbers(pages: str, count: int) -> list[int]:
    chosen: dict[int, None] = {}
    ranges = re.sub(r" ?(?:[-–—]|to) ?", "-", " ".join(pages.split()))
    for part in re.findall(r"[^,; ]+", ranges) or ["1-"]:
        numbers = PAGE_RANGE.fullmatch(part)
        if not numbers:
            raise Refusal(
                f"“{part[:20]}” is no page. Give pages by number, such as 22-24, 30.", "pages"
            )
        first = int(numbers[1])
        last = int(numbers[3] or (count if numbers[2] else first))
        if missing := [number for number in (first, last) if not 1 <= number <= count]:
            has = "1 page" if count == 1 else f"{count:,} pages"
            raise Refusal(f"That PDF has {has}, so there is no page {missing[0]}.", "pages")
        if first > last:
            raise Refusal(f"The pages {part} run backwards. Write {last}-{first}.", "pages")
        chosen |= dict.fromkeys(range(first, min(last, first + MOST_PAGES) + 1))
        if len(chosen) > MOST_PAGES:
            raise Refusal(
                f"That is over {MOST_PAGES} pages. Choose some, such as 22-24, 30.", "pages"
            )
    return list(chosen)
