core_args = ['-DSCREE_BUILDING', '-DSCREE_VERSION="@0@"'.format(meson.project_version())]
core_deps = []
core_sources = files(
  'base/clock.c',
  'base/memory.c',
  'base/sort.c',
  'base/status.c',
  'bodies/cavity.c',
  'bodies/collapse.c',
  'bodies/damage.c',
  'bodies/lifetime.c',
  'bodies/move.c',
  'bodies/pieces.c',
  'bodies/pose.c',
  'bodies/rigid.c',
  'bodies/store.c',
  'edit/area.c',
  'edit/energise.c',
  'edit/ignite.c',
  'edit/paint.c',
  'edit/prefab.c',
  'edit/push.c',
  'edit/terrain.c',
  'edit/tint.c',
  'edit/write.c',
  'edit/write_layer.c',
  'grid/directory.c',
  'grid/filter.c',
  'grid/flood_fill.c',
  'grid/grid.c',
  'grid/hash.c',
  'grid/layers.c',
  'grid/stamp.c',
  'grid/tiles.c',
  'grid/usage.c',
  'grid/wake.c',
  'grid/wind.c',
  'liquid/cover.c',
  'liquid/currents.c',
  'liquid/lakes.c',
  'liquid/level.c',
  'liquid/moves.c',
  'liquid/puddles.c',
  'liquid/push.c',
  'liquid/transport.c',
  'material/colors.c',
  'material/defaults.c',
  'material/link.c',
  'material/link_heat.c',
  'material/link_reactions.c',
  'material/patterns.c',
  'material/texture.c',
  'material/set.c',
  'material/validate.c',
  'outline/atlas.c',
  'outline/publish.c',
  'outline/simplify.c',
  'outline/trace.c',
  'particles/blast.c',
  'particles/flight.c',
  'particles/footing.c',
  'particles/landing.c',
  'particles/particles.c',
  'particles/settle.c',
  'query/count.c',
  'query/flow.c',
  'query/mover.c',
  'query/raycast.c',
  'query/read.c',
  'query/temperature.c',
  'render/changes.c',
  'render/light.c',
  'render/overlay.c',
  'render/planes.c',
  'render/render.c',
  'render/tint.c',
  'rules/custom.c',
  'rules/custom_cells.c',
  'rules/custom_masks.c',
  'rules/shift.c',
  'schedule/layer_pass.c',
  'schedule/phases.c',
  'schedule/roster.c',
  'shape/automaton.c',
  'shape/bitmap.c',
  'shape/blob.c',
  'shape/convert.c',
  'shape/endless.c',
  'shape/filter.c',
  'shape/flood.c',
  'shape/join.c',
  'shape/label.c',
  'shape/map.c',
  'shape/places.c',
  'shape/rule_text.c',
  'shape/text.c',
  'shape/tunnels.c',
  'simd/dispatch.c',
  'state/export.c',
  'state/import.c',
  'state/import_body.c',
  'state/import_old.c',
  'state/import_parts.c',
  'state/pages.c',
  'state/reload.c',
  'state/simulation.c',
  'state/snapshot.c',
  'state/trie.c',
  'threads/parallel.c',
  'world/body_calls.c',
  'world/edit_calls.c',
  'world/events.c',
  'world/query_calls.c',
  'world/state_calls.c',
  'world/step.c',
  'world/world.c',
)

# Compiled once for each instruction set. Nothing else gets -m flags, so the library runs on any CPU.
kernel_sources = files(
  'bodies/displace.c',
  'bodies/forces.c',
  'bodies/place.c',
  'bodies/raster.c',
  'grid/digest.c',
  'grid/merge.c',
  'grid/unpack.c',
  'liquid/advect.c',
  'liquid/census.c',
  'liquid/parts.c',
  'liquid/pressure.c',
  'liquid/spots.c',
  'liquid/surface.c',
  'liquid/survey.c',
  'render/clouds.c',
  'render/compose.c',
  'render/draw.c',
  'render/dress.c',
  'render/light_sources.c',
  'render/light_spread.c',
  'render/own_colors.c',
  'rules/age.c',
  'rules/burn.c',
  'rules/by_cell.c',
  'rules/charge.c',
  'rules/conduct.c',
  'rules/drift.c',
  'rules/dye.c',
  'rules/fall.c',
  'rules/flow.c',
  'rules/mask_kernels.c',
  'rules/react.c',
  'rules/reactor.c',
  'rules/screen.c',
  'rules/skid.c',
  'rules/stain.c',
  'rules/swaps.c',
  'rules/wind.c',
  'shape/automaton_kernel.c',
  'shape/run_kernel.c',
  'simd/transpose.c',
)
instruction_sets = {'portable': []}
# The wide kernels are in GNU C's vectors.
has_vectors = cc.get_define('__GNUC__') != '' or cc.get_define('__clang__') != ''
cpu = has_vectors ? host_machine.cpu_family() : ''
if cpu == 'x86_64'
  core_args += '-DSCREE_HAS_X86_KERNELS'
  avx2_flags = ['-mavx2', '-mbmi', '-mbmi2', '-mlzcnt', '-mpopcnt']
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    avx2_flags += '-Wa,-muse-unaligned-vector-move' # gcc misaligns spilt vectors there: its bug 54412.
  endif
  instruction_sets += {
    'avx2': ['-DSCREE_ISA_AVX2', avx2_flags],
    'avx512': ['-DSCREE_ISA_AVX512', '-mavx512f', '-mavx512vl', '-mavx512bw', avx2_flags],
  }
elif cpu == 'aarch64'
  core_args += '-DSCREE_HAS_NEON_KERNELS'
  instruction_sets += {'neon': ['-DSCREE_ISA_NEON']}
elif cpu == 'wasm32'
  core_args += '-DSCREE_HAS_WASM_KERNELS'
  instruction_sets += {'wasm': ['-DSCREE_ISA_WASM', '-msimd128']}
endif

affinity_sources = host_machine.system() == 'linux' ? files('base/affinity.c') : []
has_hwloc = get_option('threads') and get_option('hwloc')
if get_option('threads')
  core_args += '-DSCREE_HAS_THREADS'
  core_deps += dependency('threads')
  core_sources += [files('threads/pool.c'), affinity_sources]
else
  core_sources += files('threads/pool_none.c')
endif
if has_hwloc
  core_deps += dependency('hwloc', version: '>=2.5', include_type: 'system')
  core_sources += files('threads/cgroup.c', 'threads/cores.c', 'threads/topology.c')
else
  core_sources += files('threads/topology_none.c')
endif

kernel_objects = []
foreach name, flags : instruction_sets
  kernel_objects += static_library('kernels_' + name, kernel_sources,
    c_args: [strict_warnings, core_args, flags],
    include_directories: private_includes,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

# The programs here link the static libraries, so those are always built.
installs_static = get_option('default_library') != 'shared' and not meson.is_subproject()
has_shared = get_option('default_library') == 'shared' or (get_option('default_library') == 'both' and not meson.is_subproject())
soversion = '2' # It goes up with each break of the ABI.
# The bindings ask for "scree", which Windows takes to mean scree.dll.
shared_names = host_machine.system() == 'windows' ? {'name_prefix': ''} : {'version': meson.project_version(), 'soversion': soversion}
libscree = static_library('scree', core_sources,
  objects: kernel_objects,
  c_args: [strict_warnings, core_args],
  include_directories: private_includes,
  dependencies: core_deps,
  gnu_symbol_visibility: 'hidden',
  install: installs_static,
)
scree_dep = declare_dependency(link_with: libscree, include_directories: public_includes)
if has_shared
  shared_scree = shared_library('scree', link_whole: libscree, include_directories: public_includes,
    dependencies: core_deps, kwargs: shared_names, install: true)
endif
meson.override_dependency('scree', get_option('default_library') == 'shared' ? declare_dependency(link_with: shared_scree, include_directories: public_includes) : scree_dep)

scenes_dep = declare_dependency(
  link_with: static_library('scenes', files('scenes/backdrop.c', 'scenes/energy.c', 'scenes/player.c', 'scenes/recipe.c', 'scenes/scenes.c', 'scenes/showcase.c', 'scenes/sketch.c'),
    c_args: strict_warnings,
    include_directories: private_includes,
    build_by_default: false,
  ),
  include_directories: private_includes,
  dependencies: scree_dep,
)

if has_io
  io_sources = files(
    'io/material_export.c',
    'io/field_reader.c',
    'io/colors.c',
    'io/png_reader.c',
    'io/texture_file.c',
    'io/material_file.c',
    'io/path.c',
    'io/picture.c',
    'io/png_source.c',
    'io/replace.c',
    'io/save.c',
    'io/save_load.c',
    'io/scene.c',
    'io/stream.c',
    'io/stream_checkpoint.c',
    'io/stream_folder.c',
    'io/stream_page.c',
    'io/stream_store.c',
    'io/stream_worker.c',
    'io/text_file.c',
    'io/yaml_reader.c',
  )
  io_packages = ['spng >= 0.7', 'yaml-0.1', 'libzstd >= 1.4', 'zlib']
  io_deps = [dependency('spng', version: '>=0.7'), dependency('yaml-0.1'), dependency('libzstd', version: '>=1.4'),
    dependency('zlib'), dependency('threads')]
  libscree_io = static_library('scree-io', io_sources,
    c_args: [strict_warnings, '-DSCREE_BUILDING'],
    include_directories: private_includes,
    dependencies: io_deps,
    gnu_symbol_visibility: 'hidden',
    install: installs_static,
  )
  scree_io_dep = declare_dependency(link_with: libscree_io, dependencies: scree_dep)
  if has_shared
    # It has a copy of its own of what the core does not export.
    shared_scree_io = shared_library('scree-io', affinity_sources, include_directories: private_includes,
      gnu_symbol_visibility: 'hidden', link_whole: libscree_io, link_with: shared_scree, dependencies: io_deps,
      kwargs: shared_names, install: true, install_rpath: '$ORIGIN')
  endif
  meson.override_dependency('scree-io', get_option('default_library') == 'shared' ? declare_dependency(link_with: [shared_scree_io, shared_scree], include_directories: public_includes) : scree_io_dep)

  cli_sources = files(
    'cli/cave.c',
    'cli/cave_options.c',
    'cli/cave_output.c',
    'cli/command.c',
    'cli/dump.c',
    'cli/info.c',
    'cli/main.c',
    'cli/materials.c',
    'cli/picture.c',
    'cli/palette.c',
    'cli/progress.c',
    'cli/run.c',
    'cli/run_options.c',
    'cli/soak.c',
    'cli/stress.c',
    'cli/stress_chart.c',
    'cli/stress_report.c',
    'cli/stress_sweep.c',
  )
endif
