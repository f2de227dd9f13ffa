project('scree', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
# Without contraction, the little floating point that there is rounds alike on every CPU.
add_project_arguments(host_machine.system() == 'linux' ? '-D_GNU_SOURCE' : '-D_XOPEN_SOURCE=700',
  cc.get_supported_arguments('-ffp-contract=off'), language: 'c')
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
strict_cpp_warnings = ['-Wconversion', '-Wshadow']
public_includes = include_directories('include')
cpp_binding = include_directories('bindings/cpp')
private_includes = include_directories('include', 'src')

# A subproject or a cross build is the core alone, unless more is asked for.
core_alone = meson.is_subproject() or meson.is_cross_build()
has_io = get_option('io').disable_auto_if(core_alone).allowed()
wanted = {}
foreach name : ['tests', 'benchmarks', 'sandbox', 'box2d']
  wanted += {name: get_option(name).disable_auto_if(core_alone or not has_io or not get_option('threads'))}
endforeach

subdir('src')
subdir('packaging')

if has_io
  cli_deps = [scree_io_dep, scenes_dep, dependency('cgif'), cc.find_library('m', required: false)]
  scree_command = executable('scree', cli_sources,
    c_args: strict_warnings,
    dependencies: cli_deps,
    install: true,
  )
endif

sdl = dependency('SDL2_gfx', include_type: 'system', required: wanted['sandbox'])
if sdl.found()
  subdir('examples/sandbox')
endif

box2d = dependency('box2d', version: ['>=2.4.1', '<3'], include_type: 'system', required: wanted['box2d'])
if box2d.found() and add_languages('cpp', native: false, required: wanted['box2d'])
  subdir('examples/box2d')
endif

cmocka = dependency('cmocka', required: wanted['tests'])
if cmocka.found()
  subdir('tests')
endif

google_benchmark = dependency('benchmark', required: wanted['benchmarks'])
if google_benchmark.found() and add_languages('cpp', native: false, required: wanted['benchmarks'])
  subdir('bench')
endif

if not meson.is_subproject()
  subdir('tests/platforms')
  subdir('examples/browser')
  subdir('examples/hosts')
endif
