"""Parquet files, read a few rows at a time."""

from collections.abc import Iterator

from measurand.core.progress import Warn
from measurand.formats.limits import check_expansion
from measurand.formats.packed import open_seekable, parsing
from measurand.formats.sources import SourceFile
from measurand.formats.tables.rows import IsHeader, Row, as_text, column_names


def parquet_rows(file: SourceFile, _: IsHeader, warn: Warn) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    with open_seekable(file) as stream, parsing(file, "a Parquet file"):
        table = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = column_names(table.schema_arrow.names, file.label)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        check_expansion(file.size, sum(group.total_byte_size for group in groups), file.label, harmless=100 << 20)
        # Few at a time, since each may hold the longest text there can be.
        batches = table.iter_batches(batch_size=16, use_threads=False)
        for number, record in enumerate((record for batch in batches for record in batch.to_pylist()), 1):
            where = f"{file.label}, row {number}"
            cells = {name: as_text(value, where) for name, value in zip(names, record.values(), strict=True)}
            yield Row(cells, where, file.size * number // table.metadata.num_rows)
