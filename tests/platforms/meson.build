executable('golden', 'golden.c',
  c_args: core_args,
  link_args: host_machine.system() == 'emscripten' ? ['-O3', '-sNODERAWFS=1', '-sALLOW_MEMORY_GROWTH=1', '-sEXIT_RUNTIME=1'] : [],
  dependencies: scenes_dep,
  build_by_default: false,
)
