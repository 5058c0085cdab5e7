"""Score sheets as files, for the tests of `review`."""

import io
from datetime import date

import openpyxl


def workbook_of(**worksheets):
    """An .xlsx file, from the CSV text of each worksheet. The cell DATE becomes a date."""
    book = openpyxl.Workbook()
    for title, text in worksheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            cells = [date(2024, 5, 3) if cell == "DATE" else cell for cell in line.split(",")]
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in cells])
    book.save(file := io.BytesIO())
    return file.getvalue()
