executable('scree-bench',
  'main.c',
  'cells.c',
  'shim.cpp',
  'steps.c',
  'textbook.c',
  c_args: strict_warnings,
  dependencies: [scenes_dep, google_benchmark],
)
