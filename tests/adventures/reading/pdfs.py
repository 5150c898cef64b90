"""Small PDFs, written by hand."""

# A standard security handler whose keys fit no empty password.
LOCK = f"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O <{'ab' * 32}>/U <{'cd' * 32}>>> /ID [<01><01>]"


def pdf_of(*pages, locked=False):
    """Each page is a list of columns, and each column a text of several lines."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for columns in pages:
        drawn = " ".join(_column(text, 40 + 280 * index) for index, text in enumerate(columns))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R{LOCK if locked else ''}>>"
    index = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}"
    return f"{body}{index}{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()


def _column(text, left):
    lines = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.splitlines())
    return f"BT /F 10 Tf 12 TL {left} 750 Td {lines} ET"
