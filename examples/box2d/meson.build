box2d_example = executable('scree-box2d', 'acts.cpp', 'coupling.cpp', 'main.cpp', 'stage.cpp', 'window.cpp',
  cpp_args: strict_cpp_warnings,
  include_directories: cpp_binding,
  dependencies: [scree_io_dep, box2d, dependency('sdl2', include_type: 'system')],
)
test('box2d', box2d_example, args: 'check', timeout: 600)
