find_library(CCTZ_LIBRARY cctz REQUIRED)
find_package(date REQUIRED)
find_package(EXPAT REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET GLOBAL libzstd zlib)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

vigil_component(trace
  SOURCES
    cores.cpp duration.cpp generation.cpp names.cpp printable.cpp reader.cpp sequences.cpp
    time_base.cpp utf8.cpp
    choice/discards.cpp choice/selection.cpp choice/sieve.cpp choice/timeline.cpp
    clock/calendar.cpp clock/clock.cpp clock/clock_names.cpp clock/complaints.cpp clock/cursor.cpp
    clock/date_format.cpp clock/dates.cpp clock/epochs.cpp clock/fast_paths.cpp clock/kinds.cpp
    clock/lane_clock.cpp clock/plain_numbers.cpp
    clock/rare_format.cpp clock/settle.cpp clock/shapes.cpp clock/spellings.cpp clock/zone.cpp
    csv/asides.cpp csv/csv_splitter.cpp csv/decimal_marks.cpp csv/header.cpp csv/header_search.cpp
    csv/csv_lane.cpp csv/later_header.cpp csv/plain_rows.cpp csv/tally.cpp csv/usual_row.cpp
    csv/open_quote.cpp csv/preview.cpp csv/record.cpp csv/row_judge.cpp csv/scan.cpp csv/table_above.cpp
    documents/document.cpp documents/document_splitter.cpp documents/fields.cpp
    documents/json_outline.cpp documents/otlp.cpp documents/otlp_record.cpp documents/prometheus.cpp
    documents/xes.cpp
    express/cells.cpp express/chunk.cpp express/crew.cpp express/express.cpp express/leg.cpp
    fields/bindings.cpp fields/census.cpp fields/columns.cpp fields/convert.cpp fields/converter.cpp
    fields/doubts.cpp fields/members.cpp fields/named_row.cpp fields/numbers.cpp fields/numeral.cpp
    fields/quick_field.cpp fields/short_cuts.cpp fields/words.cpp
    input/ascii.cpp input/byte_source.cpp input/codec.cpp input/decode.cpp input/feed.cpp
    input/format.cpp input/line_ends.cpp input/rewrite.cpp input/signatures.cpp input/transcode.cpp
    input/unpack.cpp input/utf8_text.cpp input/window.cpp
    json/extent.cpp json/json_splitter.cpp json/object_splitter.cpp json/parser.cpp
    json/json_lane.cpp json/leads.cpp json/lines.cpp json/row_reader.cpp json/scan.cpp
    json/skeleton.cpp json/wrapper.cpp
    order/common_clock.cpp order/merge.cpp order/new_year.cpp order/packing.cpp order/reorder.cpp
    order/orderer.cpp order/row_queue.cpp order/sorted_run.cpp order/spill_file.cpp
    text/line_splitter.cpp text/logfmt.cpp text/logfmt_splitter.cpp text/pattern.cpp
    text/pattern_splitter.cpp text/presets.cpp text/recognise.cpp text/text_log.cpp
    whole/recutter.cpp whole/sheet.cpp whole/whole_rows.cpp
  PUBLIC vigil::monitor
  PRIVATE vigil::regex ${CCTZ_LIBRARY} date::date EXPAT::EXPAT FastFloat::fast_float fmt::fmt hwy::hwy
          simdjson::simdjson Threads::Threads PkgConfig::compression PkgConfig::utf8proc)
