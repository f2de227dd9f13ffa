project('scree', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=3', 'default_library=static'],
)

cc = meson.get_compiler('c')
# Without contraction, the little floating point that there is rounds alike on every CPU.
add_project_arguments('-D_XOPEN_SOURCE=700', cc.get_supported_arguments('-ffp-contract=off'), language: 'c')
if get_option('checked')
  add_project_arguments('-DSCREE_CHECKED', language: 'c')
endif

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

strict_warnings = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wcast-qual', '-Wundef',
  '-Wvla', '-Wformat=2', '-Wdouble-promotion', '-Wwrite-strings', '-Wimplicit-fallthrough',
)
public_includes = include_directories('include')
private_includes = include_directories('include', 'src')

subdir('src')

if get_option('io')
  scree_command = executable('scree', cli_sources,
    c_args: strict_warnings,
    dependencies: [scree_io_dep, scenes_dep, dependency('cgif')],
    install: true,
  )
endif

sdl = dependency('SDL2_gfx', include_type: 'system', required: get_option('sandbox'))
has_sandbox = sdl.found() and get_option('threads') and get_option('io')
if has_sandbox
  subdir('examples/sandbox')
endif

box2d = dependency('box2d', version: ['>=2.4.1', '<3'], include_type: 'system', required: get_option('box2d'))
if box2d.found() and get_option('io') and add_languages('cpp', native: false, required: get_option('box2d'))
  subdir('examples/box2d')
endif

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found() and get_option('threads')
  subdir('tests')
endif

google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found() and get_option('io') and add_languages('cpp', native: false, required: get_option('benchmarks'))
  subdir('bench')
endif
