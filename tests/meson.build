test_deps = [scenes_dep, core_deps, cmocka, cc.find_library('m', required: false)]
support = static_library('support', 'plain.c', 'support.c', c_args: core_args, dependencies: test_deps, build_by_default: false)

lanes_probes = []
foreach name, flags : instruction_sets
  lanes_probes += static_library('probe_' + name, 'lanes_probe.c',
    c_args: [core_args, flags],
    include_directories: private_includes,
    build_by_default: false,
  )
endforeach

suites = {
  'allocation': {},
  'automaton': {'suite': 'threaded'},
  'bodies': {},
  'body_shapes': {},
  'charge': {},
  'collapse': {},
  'colors': {},
  'data': {'suite': 'threaded'},
  'determinism': {'suite': 'threaded'},
  'edit': {},
  'effects': {},
  'errors': {},
  'heat': {},
  'lanes': {'link_with': lanes_probes},
  'level': {},
  'light': {'suite': 'threaded'},
  'map': {},
  'mask_rules': {},
  'materials': {},
  'momentum': {},
  'motion': {},
  'outlines': {'suite': 'threaded'},
  'pool': {'suite': 'threaded'},
  'query': {'suite': 'threaded'},
  'random_calls': {'suite': 'threaded'},
  'react': {},
  'regions': {},
  'render': {'suite': 'threaded'},
  'rest': {},
  'rich_reactions': {},
  'rule': {'suite': 'threaded'},
  'schedule': {'sources': '../src/rules/flow.c', 'c_args': '-DSCREE_CHECKED'},
  'snapshots': {},
  'wind': {},
  'world': {},
}
if has_hwloc
  suites += {'topology': {'suite': 'threaded'}}
endif
if sdl.found()
  suites += {'sandbox': {'dependencies': sandbox_dep}}
endif
if has_io
  command_path = '-DSCREE_COMMAND="@0@"'.format(scree_command.full_path())
  old_saves = '-DSAVES="@0@"'.format(meson.current_source_dir() / 'saves')
  suites += {
    'art_files': {'dependencies': scree_io_dep},
    'command': {'dependencies': scree_io_dep, 'c_args': command_path, 'depends': scree_command},
    'material_files': {'dependencies': scree_io_dep, 'c_args': '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'examples')},
    'saves': {'dependencies': scree_io_dep, 'c_args': old_saves},
    'streams': {'dependencies': scree_io_dep, 'c_args': old_saves, 'suite': 'threaded'},
    'scene_files': {'dependencies': [scree_io_dep, dependency('spng')]},
  }
endif

if has_io and get_option('threads') and host_machine.system() == 'linux'
  faulty_command = executable('scree-faulty', 'wrong_hash.c',
    objects: scree_command.extract_all_objects(recursive: false),
    link_args: '-Wl,--wrap=scree_world_hash',
    dependencies: cli_deps,
  )
  suites += {'stress': {
    'c_args': [command_path, '-DFAULTY_COMMAND="@0@"'.format(faulty_command.full_path())],
    'depends': [scree_command, faulty_command],
    'suite': 'threaded',
  }}
endif
# Sanitizers and unoptimised code pad every frame.
if has_io and get_option('b_sanitize') == 'none' and get_option('optimization') != '0'
  suites += {'stack': {'dependencies': scree_io_dep}}
endif
if has_io and host_machine.system() == 'linux'
  suites += {'storage_faults': {
    'c_args': old_saves,
    'link_args': ['-Wl,--wrap=fsync', '-Wl,--wrap=flock', '-Wl,--wrap=ZSTD_decompressStream'],
    'dependencies': [scree_io_dep, dependency('libzstd')],
  }}
endif
if has_io and has_shared and host_machine.system() == 'linux'
  suites += {'guest': {
    'c_args': ['-DSHARED_LIBRARY="@0@"'.format(shared_scree.full_path()), '-DHAS_HWLOC=@0@'.format(has_hwloc.to_int())],
    'link_args': '-Wl,--wrap=pthread_create',
    'dependencies': [scree_io_dep, cc.find_library('dl')],
    'depends': shared_scree,
  }}
endif

foreach name, extra : suites
  program = executable('test_' + name, 'test_@0@.c'.format(name), extra.get('sources', []),
    c_args: [core_args, extra.get('c_args', [])],
    link_args: extra.get('link_args', []),
    link_with: [support, extra.get('link_with', [])],
    dependencies: [test_deps, extra.get('dependencies', [])],
  )
  test(name, program, depends: extra.get('depends', []), suite: extra.get('suite', []), timeout: 1200)
endforeach

if get_option('fuzzers')
  foreach name : ['checkpoint', 'materials', 'save', 'shape_text']
    executable('fuzz_' + name, 'fuzz/@0@.c'.format(name), link_args: '-fsanitize=fuzzer',
      include_directories: private_includes,
      dependencies: [scree_io_dep, dependency('zlib')])
  endforeach
endif
