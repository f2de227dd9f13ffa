if host_machine.system() == 'emscripten'
  # One script with the module inside it, so that the page opens from a file.
  executable('scree', 'sandbox.c', 'lab.c',
    c_args: strict_warnings,
    link_args: ['-O3', '-sSINGLE_FILE=1', '-sMODULARIZE=1', '-sEXPORT_NAME=loadScree', '-sENVIRONMENT=web',
      '-sALLOW_MEMORY_GROWTH=1', '-sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8', '-sTOTAL_STACK=65536', '--no-entry'],
    dependencies: scenes_dep,
  )
  foreach name : ['index.html', 'sandbox.js', 'lab.js', 'style.css']
    configure_file(input: name, output: name, copy: true)
  endforeach
else
  # So that the native build checks them too.
  static_library('browser', 'sandbox.c', 'lab.c', c_args: strict_warnings, dependencies: scenes_dep)
endif
