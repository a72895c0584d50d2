import type { ColumnMetaData, FileMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';

export interface Size {
  /** Unpacked. */
  bytes: number;
  values: number;
  largestPage: number;
}

/** By the pages' own headers, to which the decoder holds them. Nothing holds them to the footer's totals. */
export function sizeOfPages(file: ArrayBuffer, { row_groups: groups }: FileMetaData): Size {
  const size = { bytes: 0, values: 0, largestPage: 0 };
  for (const { columns, num_rows: rows } of groups) {
    for (const { meta_data: chunk } of columns) {
      const { bytes, values, largestPage } = sizeOfChunk(file, chunk as ColumnMetaData);
      if (values < rows) throw new Error('The footer counts rows that no page holds.');
      size.bytes += bytes;
      size.values += values;
      size.largestPage = Math.max(size.largestPage, largestPage);
    }
  }
  return size;
}

function sizeOfChunk(file: ArrayBuffer, chunk: ColumnMetaData): Size {
  const size = { bytes: 0, values: 0, largestPage: 0 };
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = start + Number(chunk.total_compressed_size);
  const reader = { view: new DataView(file), offset: start };
  while (reader.offset < end && size.values < chunk.num_values) {
    const page = parquetHeader(reader);
    reader.offset += countOf(page.compressed_page_size);
    const bytes = countOf(page.uncompressed_page_size);
    size.bytes += bytes;
    size.largestPage = Math.max(size.largestPage, bytes);
    size.values += countOf((page.data_page_header ?? page.data_page_header_v2)?.num_values);
  }
  return size;
}

const countOf = (stated: unknown) => Math.max(0, Number(stated) || 0);
