"""How large and how deep a deck may be. Input past a limit is refused before the work is done."""

LINKED_BYTES = 20_000_000
TEXT_BYTES = 20_000_000  # a file, and a deck with its includes
NOTEBOOK_BYTES = 200_000_000  # with its stored outputs
SLIDES = 20_000
INCLUDES = 20_000
INCLUDE_DEPTH = 32
NESTING = 64  # divs and quotations count one level, lists two
YAML_VALUES = 200_000  # with aliases written out
FORMULA_LINES = 500
FORMULA_TOKENS = 50_000  # with macros written out
TABLE_CELLS = 200_000
